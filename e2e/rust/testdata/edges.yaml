# Names that Rust or the generated code uses, names that clash, and types that hold themselves.
openapi: 3.0.0
info: {title: edges, version: v1}
paths:
  /apis/example.com/v1/resources/{name}:
    get:
      x-kubernetes-action: get
      x-kubernetes-group-version-kind: {group: example.com, version: v1, kind: Resource}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/com.example.v1.Resource"}
components:
  schemas:
    com.example.v1.Resource:
      type: object
      description: "Not a doctest:\n\n    panic!()\n\n```\npanic!()\n```"
      x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Resource}]
      x-kubernetes-preserve-unknown-fields: true
      properties:
        typeMeta: {$ref: "#/components/schemas/com.example.v1.Option"}
        extra: {$ref: "#/components/schemas/com.example.v1.Vec"}
        self: {$ref: "#/components/schemas/com.example.v1.Self"}
        mirrorPercent: {type: integer}
        mirror_percent: {type: number}
        type: {type: array, items: {type: string, enum: ["=", "!=", "", replace, Replace, Self]}}
        any: {x-kubernetes-preserve-unknown-fields: true}
        open:
          allOf: [{$ref: "#/components/schemas/com.example.v1.Option"}]
          x-kubernetes-preserve-unknown-fields: true
    com.example.v1.Option:
      type: object
      properties:
        next: {$ref: "#/components/schemas/com.example.v1.Option"}
    com.example.v1.Vec: {type: array, items: {$ref: "#/components/schemas/com.example.v1.Vec"}}
    com.example.v1.Self: {type: object, additionalProperties: {type: string, nullable: true}}

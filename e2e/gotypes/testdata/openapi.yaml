# Two packages that refer to each other, with recursion, a union, a base type and typed additional properties.
openapi: 3.0.3
info: {title: Forest, version: "1"}
paths:
  /apis/trees.example.com/v1/trees:
    get:
      x-kubernetes-action: list
      x-kubernetes-group-version-kind: {group: trees.example.com, version: v1, kind: Tree}
components:
  schemas:
    com.example.trees.v1.Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: trees.example.com, version: v1, kind: Tree}]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
        trunk: {$ref: "#/components/schemas/com.example.trees.v1.Branch"}
        forks: {$ref: "#/components/schemas/com.example.trees.v1.Forks"}
        ring: {$ref: "#/components/schemas/com.example.trees.v1.Ring"}
        age: {oneOf: [{type: integer}, {type: array, items: {type: string}}]}
        mass: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
        struckAt: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime"}
    com.example.trees.v1.Part:
      type: object
      required: [id]
      properties:
        id: {type: string}
    com.example.trees.v1.Branch:
      allOf:
      - $ref: "#/components/schemas/com.example.trees.v1.Part"
      - type: object
        properties:
          branches: {type: array, items: {$ref: "#/components/schemas/com.example.trees.v1.Branch"}}
          nest: {$ref: "#/components/schemas/com.example.birds.v1.Nest"}
    com.example.trees.v1.Forks:
      type: array
      items: {$ref: "#/components/schemas/com.example.trees.v1.Forks"}
    com.example.trees.v1.Ring:
      type: object
      required: [next]
      properties:
        next: {$ref: "#/components/schemas/com.example.trees.v1.Ring"}
    com.example.birds.v1.Nest:
      type: object
      properties:
        "on": {$ref: "#/components/schemas/com.example.trees.v1.Branch"}
        eggs: {type: integer}
      additionalProperties: {type: array, items: {type: string}}
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {type: object}
    io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime: {type: string, format: date-time}
    io.k8s.apimachinery.pkg.api.resource.Quantity: {oneOf: [{type: string}, {type: number}]}

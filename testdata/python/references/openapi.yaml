openapi: 3.0.0
info: {title: shapes, version: v1}
paths: {}
components:
  schemas:
    Tree:
      description: A map that holds itself.
      type: object
      additionalProperties: {$ref: "#/components/schemas/Tree"}
    Nodes:
      type: array
      items: {$ref: "#/components/schemas/Node"}
    Node:
      type: object
      properties:
        children: {$ref: "#/components/schemas/Nodes"}
        nextID: {$ref: "#/components/schemas/Node"}
        tree: {$ref: "#/components/schemas/Tree"}
        field: {$ref: "#/components/schemas/Field"}
        none: {$ref: "#/components/schemas/None"}
        value:
          oneOf: [{type: string}, {$ref: "#/components/schemas/Node"}]
    Field:
      type: object
      properties:
        total: {type: integer}
      additionalProperties: {type: string}
    None:
      type: string
      enum: [a, b]

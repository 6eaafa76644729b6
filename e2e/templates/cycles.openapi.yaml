# Two packages that import each other, a type that holds itself, and a name that Python reserves.
openapi: 3.0.0
info: {title: cycles, version: v1}
paths:
  /apis/a.example.com/v1/trees/{name}:
    get:
      x-kubernetes-action: get
      x-kubernetes-group-version-kind: {group: a.example.com, version: v1, kind: Tree}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/com.example.a.v1.Tree"}
components:
  schemas:
    com.example.a.v1.Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: a.example.com, version: v1, kind: Tree}]
      properties:
        root: {$ref: "#/components/schemas/com.example.a.v1.None"}
    com.example.a.v1.None:
      type: object
      properties:
        children: {type: array, items: {$ref: "#/components/schemas/com.example.a.v1.None"}}
        leaf: {$ref: "#/components/schemas/com.example.b.v1.Leaf"}
    com.example.b.v1.Leaf:
      type: object
      properties:
        owner: {$ref: "#/components/schemas/com.example.a.v1.None"}

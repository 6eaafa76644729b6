apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kettles.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kettle, plural: kettles}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          allOf:
            - required: [spec]
          properties:
            spec:
              type: object
              allOf:
                - required: [litres, lid]
              properties:
                litres: {type: integer}
                lid: {type: boolean, default: true}
                power:
                  type: object
                  anyOf:
                    - required: [watts, socket]
                    - required: [watts, battery]
                  properties:
                    watts: {type: integer}
                    socket: {type: string}
                    battery: {type: string}
                body:
                  type: string
                  oneOf:
                    - enum: [steel, copper]
                    - enum: [glass]
                whistle:
                  type: string
                  enum: [low, high, none, shrill]
                  allOf:
                    - enum: [low, high, none]
                    - enum: [high, low]
                colour:
                  type: string
                  anyOf:
                    - enum: [red]
                    - pattern: "^#"
                handle:
                  type: string
                  nullable: true
                  anyOf:
                    - enum: [wood]
                    - enum: [cork]

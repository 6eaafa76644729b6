apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dials.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Dial, plural: dials}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [step, face]
            properties:
              step: {type: integer, enum: [-1, 5, 10], default: 5}
              face: {type: string}
              ratio: {type: number, enum: [0.5, 2]}
              locked: {type: boolean, enum: [true]}
              tint: {type: string, nullable: true, enum: [red, null]}
              shade: {type: string, nullable: true, enum: [dark]}
              mark: {x-kubernetes-int-or-string: true, enum: [12, top]}
              corner: {type: array, items: {type: integer}, enum: [[0, 0], [1, 1]]}
              hands:
                type: array
                x-kubernetes-preserve-unknown-fields: true
                items:
                  type: object
                  properties:
                    length: {type: integer}
              motto: {type: string, x-kubernetes-preserve-unknown-fields: true}
              stand:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              case:
                type: object
                x-kubernetes-embedded-resource: true
                properties:
                  spec:
                    type: object
                    properties:
                      wood: {type: string}

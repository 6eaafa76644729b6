# Schemas to start from, with what the small cases lack.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: seeds.example.com}
spec:
  group: example.com
  names: {kind: Seed, plural: seeds}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            scalars:
              type: object
              properties:
                count: {type: integer}
                ratio: {type: number}
                name: {type: string, maxLength: 20}
                mode: {type: string, enum: [Fast, Slow, a]}
                paused: {type: boolean}
                port: {x-kubernetes-int-or-string: true}
            range:
              type: object
              required: [low]
              properties:
                low: {type: integer, minimum: 0, maximum: 10}
                high: {type: integer, default: 5}
                unit: {type: string, maxLength: 8, pattern: '^[a-z]+$'}
              x-kubernetes-validations:
                - rule: self.low <= self.high
                - rule: '!has(self.unit) || self.low > 0'
            collections:
              type: object
              properties:
                tags: {type: array, maxItems: 4, items: {type: string, maxLength: 5}}
                flags: {type: array, items: {type: boolean}}
                limits: {type: object, maxProperties: 4, additionalProperties: {type: integer}}
                ports:
                  type: array
                  maxItems: 3
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name, number]
                    properties:
                      name: {type: string, enum: [http, dns]}
                      number: {type: integer, minimum: 1, maximum: 3}
                      open: {type: boolean}
            open:
              type: object
              properties:
                values: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {size: {type: integer}}}
                template: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}
                anything: {x-kubernetes-preserve-unknown-fields: true}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gauges.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Gauge, plural: gauges}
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
              properties:
                level: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true, multipleOf: 2}
                ratio: {type: number, minimum: -1, maximum: 1, exclusiveMaximum: true}
                label: {type: string, minLength: 1, maxLength: 2}
                mode: {type: string, pattern: '^(?i)on/off.$'}
                size: {x-kubernetes-int-or-string: true, pattern: '^\d+%$'}
                at: {type: string, format: date-time}
                day: {type: string, format: date}
                address: {type: string, format: ipv4}
                id: {type: string, format: uuid}
                link: {type: string, format: uri}
                every: {type: string, format: duration}
                blob: {type: string, format: byte}
                step: {type: integer, enum: [1, 5]}
                pair: {type: array, items: {type: integer}, enum: [[1, 2]]}
                tint: {type: string, nullable: true, enum: [red]}
                constructor: {type: string}
                tags: {type: array, minItems: 1, maxItems: 3, x-kubernetes-list-type: set, items: {type: string}}
                notes: {type: object, maxProperties: 1, additionalProperties: {type: string}}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}
                unit:
                  type: object
                  minProperties: 1
                  required: [name]
                  properties: {name: {type: string, default: bar}}
                source:
                  type: object
                  properties: {file: {type: string}, url: {type: string}}
                  oneOf: [{required: [file]}, {required: [url]}]
                alarm:
                  type: object
                  properties: {bell: {type: boolean}, lamp: {type: boolean}}
                  not: {required: [bell, lamp]}
                probe:
                  type: object
                  properties: {type: {type: string, default: tcp}, port: {type: integer}, path: {type: string}}
                  oneOf:
                    - {properties: {type: {enum: [tcp]}}, required: [type, port]}
                    - {properties: {type: {not: {enum: [tcp]}}}}
                host: {type: string, oneOf: [{format: ipv4}, {format: ipv6}]}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}

# What the shared cases leave out: Kubernetes' own types, zero values, big numbers, keys that no tag can hold.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.edges.example.com
spec:
  group: edges.example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns, singular: oven, shortNames: [kn], categories: [all, pottery]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.burners, statusReplicasPath: .status.burners}
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status', priority: 1, description: 'Hot, or "cold"'}
    selectableFields: [{jsonPath: .spec.fuel}]
    schema:
      openAPIV3Schema:
        type: object
        description: |-
          Bakes pots. It can:
           * warm up
           * cool down
        properties:
          name: {type: string}
          getName: {type: string}
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: "!has(self.fuel) || self.fuel != ''", message: "say '' nowhere", reason: FieldValueForbidden, fieldPath: .fuel}
            properties:
              burners: {type: integer, format: int32, minimum: 0}
              serial: {type: integer}
              port: {type: integer, format: int32, maximum: 4294967295}
              ratio: {type: number, minimum: 0, maximum: 1.5, exclusiveMaximum: true}
              lit: {type: boolean}
              fuel: {type: string, maxLength: 20}
              key: {type: string, format: byte}
              shelves: {type: array, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}
              grid: {type: array, items: {type: array, x-kubernetes-list-type: atomic, items: {type: integer, minimum: 0}}}
              hyper: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: boolean}}}}}}}}
              seals: {type: object, additionalProperties: {type: string, format: byte, maxLength: 8}}
              marks: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string, maxLength: 9}}
              glaze: {type: string, nullable: true, default: clear}
              'a,"b"': {type: integer}
              door: {type: string, enum: [OPEN_WIDE, shut]}
              flue: {type: string, enum: [OPEN_WIDE, shut]}
              schedule:
                type: object
                default: {steps: [], hold: 2}
                minProperties: 1
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  hold: {type: integer, format: int64}
                  steps: {type: array, items: {type: string}}
              volume:
                x-kubernetes-int-or-string: true
                anyOf: [{type: integer}, {type: string}]
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
              selector:
                type: object
                x-kubernetes-map-type: atomic
                properties: &selector
                  matchLabels: {type: object, additionalProperties: {type: string}}
                  matchExpressions:
                    type: array
                    x-kubernetes-list-type: atomic
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string}
                        values: {type: array, x-kubernetes-list-type: atomic, items: {type: string}}
              mergedSelector: {type: object, properties: *selector}
              pod: {type: object, x-kubernetes-preserve-unknown-fields: true}
              extras: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              burners: {type: integer, format: int32}
              firedAt: {type: string, format: date-time}
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [lastTransitionTime, message, reason, status, type]
                  properties:
                    lastTransitionTime: {type: string, format: date-time}
                    message: {type: string, maxLength: 32768}
                    observedGeneration: {type: integer, format: int64, minimum: 0}
                    reason: {type: string, minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    type:
                      type: string
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
---
# Names that the package needs for itself, and a version that is no package name.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: resources.edges.example.com
spec:
  group: edges.example.com
  scope: Cluster
  names: {kind: Resource, plural: resources}
  versions:
  - {name: func, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: groups.edges.example.com
spec:
  group: edges.example.com
  scope: Cluster
  names: {kind: Group, plural: groups}
  versions:
  - name: internal
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          name: {type: string, enum: [a]}
          version: {type: string, enum: [b]}

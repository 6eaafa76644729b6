# What the fake cluster takes from a CRD beyond the descriptor.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.fake.example.com}
spec:
  group: fake.example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .spec.tier}, {jsonPath: .spec.size}]
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.ready, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, default: 1, maximum: 9}
                tier: {type: string, enum: [web, db]}
                note: {type: string, nullable: true, maxLength: 5}
                constructor: {type: string}
                args: {type: array, maxItems: 3, items: {type: string}}
                zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                match: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                limits:
                  type: object
                  default: {}
                  properties:
                    cpu: {type: string, default: 100m}
                quotas:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      hard: {type: boolean, default: true}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: {type: integer}
                      protocol: {type: string, default: TCP}
                      name: {type: string}
            status:
              type: object
              properties:
                ready: {type: integer}
                selector: {type: string}
                phase: {type: string, default: Pending}

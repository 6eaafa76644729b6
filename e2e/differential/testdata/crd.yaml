# What real CRDs seldom have: transition rules, embedded resources, scale, and versions that differ.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fleets.differential.example.com}
spec:
  group: differential.example.com
  names: {kind: Fleet, plural: fleets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: &subresources
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: "!has(self.replicas) || self.replicas <= self.limit", fieldPath: .replicas, reason: FieldValueForbidden}
                - {rule: "!has(oldSelf.class) || has(self.class)", message: class cannot be removed}
              properties:
                replicas: {type: integer}
                limit: {type: integer, default: 5, minimum: 1, maximum: 10, exclusiveMaximum: true}
                class: {type: string, maxLength: 8, x-kubernetes-validations: [{rule: self == oldSelf}]}
                epoch:
                  type: integer
                  x-kubernetes-validations: [{rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self < 2", optionalOldSelf: true}]
                ratio: {type: number, multipleOf: 0.5, nullable: true}
                since: {type: string, format: date-time}
                address: {type: string, format: ipv4}
                zones: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string, minLength: 1}}
                ports: &ports
                  type: array
                  maxItems: 4
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, protocol]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, pattern: "^[a-z]+$"}
                      protocol: {type: string, enum: [TCP, UDP], default: TCP}
                      number: {type: integer, format: int32, minimum: 1, x-kubernetes-validations: [{rule: self >= oldSelf}]}
                template: &template {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
            status: &status
              type: object
              default: {phase: New}
              properties:
                replicas: {type: integer}
                selector: {x-kubernetes-int-or-string: true}
                phase: {type: string, enum: [New, Up, Gone], x-kubernetes-validations: [{rule: "oldSelf == 'New' || self != 'New'"}]}
                ports: *ports
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      subresources: *subresources
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer}
                class: {type: string, default: small}
                legacy: {type: string, default: lost}
                ports: *ports
                template: *template
            status: *status

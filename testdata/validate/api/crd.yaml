apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
    - name: v1
      served: true
      storage: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [image]
              x-kubernetes-validations:
                - {rule: self.cpus <= 8 || self.size == 'Large', message: over 8 CPUs need size Large, fieldPath: .cpus}
              properties:
                image:
                  type: string
                  maxLength: 100
                  x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]
                cpus: {type: integer, minimum: 1, default: 1}
                size: {type: string, enum: [Small, Large], default: Small}
                limits: {type: object, additionalProperties: {type: integer, minimum: 0}}
                disks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}}}
                extra: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
    - {name: v1beta1, served: true, storage: false, deprecated: true, schema: *schema}

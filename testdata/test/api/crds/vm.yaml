apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  names: {kind: Vm, plural: vms}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [image]
              x-kubernetes-validations:
                - {rule: "!has(self.limit) || self.cpus <= self.limit", message: too many cpus}
              properties:
                image:
                  type: string
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: is immutable}
                cpus: {type: integer, format: int32, default: 1, maximum: 8}
                limit: {type: integer, minimum: 1}
                disks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}}}
            status:
              type: object
              properties:
                phase: {type: string, enum: [Up, Down]}
    - name: v2
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: string, default: small}

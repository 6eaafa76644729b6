apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.my-co.example.com}
spec:
  group: my-co.example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms, shortNames: [v], categories: [compute]}
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .spec.power}]
      additionalPrinterColumns: [{name: Power, type: string, jsonPath: .spec.power, priority: 1}]
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          description: A virtual machine.
          type: object
          required: [spec]
          properties:
            spec:
              description: What the machine should be.
              type: object
              x-kubernetes-validations: [{rule: "!has(self.replicas) || self.replicas < 10", message: too many replicas}]
              properties:
                args: {type: array, items: {type: string}}
                disks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      size: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                power: {type: string, enum: [Running, Stopped], default: Running}
                replicas: {type: integer, minimum: 0}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
            status:
              type: object
              properties:
                replicas: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.my-co.example.com}
spec:
  group: my-co.example.com
  scope: Cluster
  names: {kind: Zone, plural: zones}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: Zones are going away.
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}

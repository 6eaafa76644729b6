# disk and disks now have one type, whose field bus is new only in disk.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms, shortNames: [vm]}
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
              required: [image]
              properties:
                disk: {type: object, properties: {size: {type: integer}, bus: {type: string}}}
                disks:
                  type: array
                  items: {type: object, properties: {size: {type: integer}, bus: {type: string}}}
                image: {type: string}
                name: {type: string, description: The name of the machine.}
                secret: {type: string, maxLength: 8}
                tags: {type: array, items: {type: string, maxLength: 63}}
                example.com/zone: {type: string, enum: [a, b]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: snapshots.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Snapshot, plural: snapshots}
  versions:
    - name: v2
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}

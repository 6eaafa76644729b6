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
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                disk: {type: object, properties: {size: {type: integer}}}
                disks:
                  type: array
                  items: {type: object, properties: {size: {type: integer}, bus: {type: string}}}
                floppy: {type: boolean}
                name: {type: string, description: The name.}
                secret: {type: string}
                tags: {type: array, items: {type: string}}
                example.com/zone: {type: string, enum: [a]}
    - name: v1alpha1
      served: true
      storage: false
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tapes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Tape, plural: tapes}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}

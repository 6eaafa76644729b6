apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vms.example.com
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
              required: [cpu]
              x-kubernetes-validations:
                - {rule: self.cpu != 13, message: unlucky, fieldPath: .cpu}
              properties:
                cpu: {type: integer, minimum: 1}
                note: {type: string}
                diskSize: {type: integer, format: int64}
                power: {type: string, enum: [Running, Halted], default: Running}
            status:
              type: object
              properties:
                phase: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: zones.example.com
spec:
  group: example.com
  names: {kind: Zone, plural: zones}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: string}
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object

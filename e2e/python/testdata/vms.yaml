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
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [image]
              properties:
                image: {type: string, minLength: 1}
                size: {type: string, enum: [Small, Large], default: Small}
                cpuCount: {type: integer, minimum: 1, maximum: 64, default: 2}
                note: {type: string, nullable: true, default: none}
                memoryBytes: {type: integer, format: int64}
                share: {type: number}
                port: {x-kubernetes-int-or-string: true}
                startAt: {type: string, format: date-time}
                seed: {type: string, format: byte}
                hostName: {type: string, pattern: "^[a-z]+$"}
                tags: {type: array, items: {type: string}, default: [new]}
                disks:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, bus: {type: string, enum: [ide, scsi], default: scsi}}
                boot:
                  type: object
                  properties: {disk: {type: string}, network: {type: string}}
                  oneOf: [{required: [disk]}, {required: [network]}]
                extra: {x-kubernetes-preserve-unknown-fields: true}
                driver:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {logLevel: {type: integer}}
            status:
              type: object
              properties:
                phase: {type: string, enum: [Running, Stopped]}

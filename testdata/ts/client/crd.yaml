apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.vm.example.com}
spec:
  group: vm.example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [cpu]
              properties:
                cpu: {type: integer, minimum: 1}
                note: {type: string}
                replicas: {type: integer}
                default: {type: boolean}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                disks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name, size]
                    properties:
                      name: {type: string}
                      size: {x-kubernetes-int-or-string: true}
                boot:
                  type: object
                  oneOf: [{required: [image]}, {required: [network]}]
                  properties:
                    image: {type: string}
                    network:
                      type: object
                      required: [server]
                      properties:
                        server: {type: string}
                        port: {type: integer}
                display:
                  type: object
                  not: {required: [vnc, spice]}
                  properties:
                    vnc: {type: boolean}
                    spice: {type: boolean}
            status:
              type: object
              properties:
                phase: {type: string, enum: [Pending, Running]}
                replicas: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cacti.vm.example.com}
spec:
  group: vm.example.com
  scope: Cluster
  names: {kind: Cactus, plural: cacti}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer}
            status:
              type: object
              properties:
                replicas: {type: integer}
---
# No subresources, and a root that is open and has a choice.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: memos.notes.example.com}
spec:
  group: notes.example.com
  scope: Namespaced
  names: {kind: Memo, plural: memos}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          oneOf: [{required: [text]}, {required: [link]}]
          properties:
            text: {type: string}
            link: {type: string}
            status: {type: string}

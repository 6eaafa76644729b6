apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vms.vm.example.com
spec:
  group: vm.example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Image, type: string, jsonPath: .spec.image}
        - {name: Address, type: string, jsonPath: .status.address}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A virtual machine.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [image, cpu]
              properties:
                image:
                  description: The system to boot.
                  type: string
                  enum: [alpine, debian, fedora]
                cpu:
                  description: The number of cores.
                  type: integer
                  minimum: 1
                  maximum: 16
                stopped:
                  description: Keeps the machine switched off.
                  type: boolean
              x-kubernetes-validations:
                - rule: self.image != 'fedora' || self.cpu >= 2
                  fieldPath: .cpu
                  message: Fedora needs at least 2 cores
            status:
              type: object
              properties:
                address:
                  description: Where the machine can be reached.
                  type: string
                conditions:
                  description: Ready tells whether the machine has booted.
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      message: {type: string}

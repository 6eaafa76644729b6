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

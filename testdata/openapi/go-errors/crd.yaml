apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Vm, plural: vms}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}

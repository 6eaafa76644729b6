apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pegs.example.com
spec:
  group: ../../up
  scope: Namespaced
  names: {kind: Peg, plural: pegs}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:

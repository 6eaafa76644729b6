apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pegs
spec:
  group: example.com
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
          spec:
            properties:
              on: {type: string, enum: [yes, maybe], maxLenght: 5}
              code: {type: string, pattern: "(?<=a)b"}
              tags: {type: array}

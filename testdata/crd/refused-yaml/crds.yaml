apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: looms.example.com
spec:
  group: example.com
  names: {kind: Loom, plural: looms, shortNames: [Lm]}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Width, type: int, jsonPath: .width}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            a].b:
              type: integer
              x-kubernetes-validations:
                - rule: self > 0
                - rule: self.size() > 0
            threads:
              type: array
              items: {type: string}
              x-kubernetes-validations:
                - rule: self.all(a, self.all(b, a.contains(b)))
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            dyes:
              type: object
              additionalProperties:
                type: integer
                default: blue
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: spools.example.com
spec:
  group: example.com
  version: v1
  names: {kind: Spool, plural: spools}
  validation:
    openAPIV3Schema:
      properties:
        turns:
          type: array
          uniqueItems: true

apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: barrels.example.com
spec:
  group: example.com
  names: {kind: Barrel, plural: barrels}
  versions:
    - {name: v1, served: true, storage: true}
    - {name: v1beta1, served: true, storage: false}
  subresources:
    status: {}
  additionalPrinterColumns:
    - {name: Wood, type: string, JSONPath: .spec.wood}
  validation:
    openAPIV3Schema:
      properties:
        metadata: {type: object, description: Not for a CRD to describe.}
        spec:
          properties:
            wood: {type: string}
            hoops: {type: array}
            size:
              oneOf: [{type: string}, {type: integer}]
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kegs.example.com
spec:
  group: example.com
  version: v1
  scope: Cluster
  names: {kind: Keg, plural: kegs}

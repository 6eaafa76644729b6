apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          colour: {type: string, enum: [red, blue]}
          tail: {type: string, enum: [red, blue], nullable: true}
          stripes: {type: array, items: {type: string, enum: [red, blue]}}
          train: {x-kubernetes-preserve-unknown-fields: true}
          shape: {type: string, enum: [box, delta]}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: moulds.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Mould, plural: moulds}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          maker:
            type: object
            oneOf: [{required: [constructor]}, {required: [factory]}]
            properties: {constructor: {type: string}, factory: {type: string}}
          parent:
            type: object
            oneOf: [{required: [__proto__]}, {required: [base]}]
            properties: {__proto__: {type: string}, base: {type: string}}
          preset:
            x-kubernetes-preserve-unknown-fields: true
            enum: [{__proto__: 1}, {A: 1, __proto__: 2}]

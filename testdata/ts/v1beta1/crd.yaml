apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: quills.example.com
spec:
  group: example.com
  version: v1
  names: {kind: Quill, plural: quills}
  subresources:
    status: {}
  additionalPrinterColumns:
  - {name: Ink, type: string, JSONPath: .spec.ink}
  validation:
    openAPIV3Schema:
      properties:
        spec:
          properties:
            ink: &text {type: string, maxLength: 8}
            bird:
              <<: *text
              description: Where the feather came from.
            length:
              anyOf: [{type: string}, {type: integer}]
            width:
              oneOf: [{type: integer}, {type: string}]
        status: {type: object}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: latches.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Latch, plural: latches}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              atMostOne:
                type: object
                properties:
                  exact: {type: string}
                  prefix: {type: string}
                  note: {type: string}
                oneOf:
                - not:
                    anyOf:
                    - required: [exact]
                    - required: [prefix]
                - required: [exact]
                - required: [prefix]
              exactlyOne:
                type: object
                properties:
                  pin:
                    type: object
                    properties:
                      digits: {type: integer}
                  key: {type: string}
                oneOf:
                - {properties: {pin: {}}, required: [pin]}
                - {properties: {key: {}}, required: [key]}
              counted:
                type: object
                minProperties: 1
                maxProperties: 1
                properties:
                  left: {type: integer}
                  right: {type: integer}
              defaulted:
                type: object
                properties:
                  spring: {type: string, default: soft}
                  weight: {type: integer}
                oneOf:
                - required: [spring]
                - required: [weight]
              pairs:
                type: object
                properties:
                  bolt: {type: boolean}
                  bar: {type: boolean}
                  chain: {type: boolean}
                oneOf:
                - required: [bolt, bar]
                - required: [chain]

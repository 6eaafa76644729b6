apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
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
                aws: {type: object, properties: {token: {type: object, properties: {roleArn: {type: string}}}}}
                vault: {type: object, properties: {token: {type: object, properties: {path: {type: string}}}}}
                mode: {type: string, enum: [Fast, Safe]}
                ports: {type: array, items: {type: object, properties: {number: {type: integer}}}}
                example.com/é x: {type: object, properties: {odd: {type: string}}}

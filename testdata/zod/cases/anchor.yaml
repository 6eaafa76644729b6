apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: poems.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Poem, plural: poems}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            text: {type: string, pattern: '(?m)a$\n^b'}

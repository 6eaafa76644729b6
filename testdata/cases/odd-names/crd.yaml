apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: objects.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Object, plural: objects}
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
              fooBar: {type: object, properties: {a: {type: string}}}
              foo-bar: {type: object, properties: {b: {type: string}}}
              foo_bar: {type: object, properties: {c: {type: string}}}
              FooBar: {type: object, properties: {d: {type: string}}}
              rule: {type: object, properties: {e: {type: string}}}
              rules: {type: array, items: {type: object, properties: {f: {type: string}}}}
              2fa: {type: object, properties: {g: {type: string}}}
              "*": {type: object, properties: {h: {type: string}}}
              app.example.com/part: {type: object, properties: {i: {type: string}}}
              名前: {type: object, properties: {j: {type: string}}}
              list: {type: object, properties: {k: {type: string}}}
              meta: {type: object, properties: {l: {type: string}}}
              with space: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: odd-kinds.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: odd-kind, plural: odd-kinds}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: arrays.aux.example.com
spec:
  group: aux.example.com
  scope: Namespaced
  names: {kind: Array, plural: arrays}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object

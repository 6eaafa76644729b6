# Kinds and fields whose names would collide with each other, or with something in Go, in a client.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: searches.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Search, plural: searches}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            name: {type: string}
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                token: {type: string}
                withToken: {type: boolean}
                type: {type: string}
                "a,b": {type: string}
                "back`tick": {type: string, default: "`\n"}
                "null": {type: array, items: {type: object, nullable: true, properties: {x: {type: integer}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: searchindexes.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: SearchIndex, plural: searchindexes}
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
metadata: {name: searchnamespaces.odd.example.com}
spec:
  group: odd.example.com
  scope: Cluster
  names: {kind: SearchNamespace, plural: searchnamespaces}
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
metadata: {name: tests.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Test, plural: tests}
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
metadata: {name: types.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Type, plural: types}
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
metadata: {name: interfaces.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Interface, plural: interfaces}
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
metadata: {name: docs.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Doc, plural: docs}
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
metadata: {name: go.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Go, plural: go}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object

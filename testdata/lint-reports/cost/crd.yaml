apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Route, plural: routes}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          hosts:
            type: array
            items: {type: string, maxLength: 253}
            x-kubernetes-validations:
            - rule: self.all(a, self.exists_one(b, a == b))

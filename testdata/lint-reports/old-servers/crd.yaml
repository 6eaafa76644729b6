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
    selectableFields:
    - jsonPath: .spec.address
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        x-kubernetes-validations:
        - rule: self.spec.zones.all(z, self.metadata.name.contains(z))
        properties:
          spec:
            type: object
            required: [address, namespace, zones]
            x-kubernetes-validations:
            - rule: isIP(self.address)
            - rule: self.namespace != 'kube-system'
            properties:
              address: {type: string, maxLength: 45}
              namespace: {type: string, maxLength: 63, format: k8s-short-name}
              zones: {type: array, maxItems: 100, items: {type: string, maxLength: 63}}

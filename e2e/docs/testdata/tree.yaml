apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: roads.example.com}
spec:
  group: example.com
  names: {kind: Road, plural: roads}
  scope: Cluster
  versions:
    - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - {name: v1beta1, served: false, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - name: v1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                rules: {type: array, items: {type: object, properties: {name: {type: string}}}}
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                labels: {type: object, additionalProperties: {type: string}}
                pools: {type: object, additionalProperties: {type: object, properties: {size: {type: integer}}}}
                rules:
                  type: array
                  items:
                    type: object
                    properties:
                      backendRefs: {type: array, items: {type: object, properties: {weight: {type: integer}}}}
                      name: {type: string}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {phase: {type: string}}}

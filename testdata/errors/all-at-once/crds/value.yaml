apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pots.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pot, plural: pots}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: {{ .Values.type }}

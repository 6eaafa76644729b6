apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pins.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pin, plural: pins}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: strng}
          status: {type: object, required: name, maxProperties: -1}
          other: {$ref: "#/x"}

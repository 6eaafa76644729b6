---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: banjoes.example.com
spec:
  group: example.com
  names:
    kind: Banjo
    listKind: BanjoList
    plural: banjoes
    singular: banjo
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: Banjo is an example resource.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            properties:
              key:
                maxLength: 8
                type: string
                x-kubernetes-validations:
                - message: too short
                  rule: size(self) > 1
                - message: must not end in x
                  rule: '!self.endsWith(''x'')'
                - message: field is immutable
                  rule: self == oldSelf
            required:
            - key
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true

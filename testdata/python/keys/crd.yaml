apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: models.example.com
spec:
  group: example.com
  names: {kind: Model, plural: models}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A kind with the name of the base class.
          properties:
            api_version: {type: string}
            spec:
              type: object
              required: [int]
              properties:
                int: {type: integer}
                str: {type: string}
                list: {type: array, items: {type: integer}}
                class: {type: string}
                class_: {type: string}
                copy: {type: boolean}
                model_config: {type: string}
                modelName: {type: string}
                register: {type: boolean}
                self: {type: string}
                x-y: {type: number}
                _private: {type: string}
                __init__: {type: string}
                url: {type: string}
                URL: {type: string}
                maxSize: {type: integer, format: int64}
                max_size: {type: integer, format: int32}
                Model: {type: string}
                "": {type: string}
                level: {type: integer, enum: [0, 1]}
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    maxSize: {type: integer}

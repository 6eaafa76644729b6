openapi: 3.0.0
info: {title: Kubernetes, version: v1}
paths:
  /api/v1/namespaces/{namespace}/pods/{name}:
    get: {x-kubernetes-action: get, x-kubernetes-group-version-kind: {group: "", version: v1, kind: Pod}}
  /api/v1/namespaces/{namespace}/secrets/{name}:
    get: {x-kubernetes-action: get, x-kubernetes-group-version-kind: {group: "", version: v1, kind: Secret}}
components:
  schemas:
    io.k8s.api.core.v1.Pod:
      type: object
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]
      properties:
        metadata: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
        spec:
          type: object
          required: [containers]
          properties:
            containers: {type: array, items: {type: object, required: [name], properties: {name: {type: string}}}}
            priority: {type: integer, format: int32}
            restartPolicy: {type: string, enum: [Always, Never]}
            overhead: {type: object, additionalProperties: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}}
            port: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.util.intstr.IntOrString"}
        status: {type: object, required: [phase], properties: {phase: {type: string}}}
    io.k8s.api.core.v1.Secret:
      type: object
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Secret}]
      properties:
        metadata: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
        data: {type: object, additionalProperties: {type: string, format: byte}}
        stringData: {type: object, additionalProperties: {type: string}}
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {type: object}
    io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
    io.k8s.apimachinery.pkg.util.intstr.IntOrString: {format: int-or-string}

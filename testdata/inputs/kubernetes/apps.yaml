# Shaped like what kube-apiserver serves at /openapi/v3/apis/apps/v1, and cut down.
openapi: 3.0.0
info: {title: Kubernetes, version: unversioned}
paths:
  /apis/apps/v1/namespaces/{namespace}/statefulsets:
    get:
      x-kubernetes-group-version-kind: &kind {group: apps, version: v1, kind: StatefulSet}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/io.k8s.api.apps.v1.StatefulSetList"}}}}
    post: {x-kubernetes-group-version-kind: *kind}
  /apis/apps/v1/namespaces/{namespace}/statefulsets/{name}:
    get: {x-kubernetes-group-version-kind: *kind}
    patch: {x-kubernetes-group-version-kind: *kind}
  /apis/apps/v1/namespaces/{namespace}/statefulsets/{name}/scale:
    put: {x-kubernetes-group-version-kind: {group: autoscaling, version: v1, kind: Scale}}
  /apis/apps/v1/namespaces/{namespace}/statefulsets/{name}/status:
    put: {x-kubernetes-group-version-kind: *kind}
  /apis/apps/v1/watch/statefulsets:
    get: {x-kubernetes-group-version-kind: *kind}
components:
  schemas:
    io.k8s.api.apps.v1.StatefulSet:
      description: Pods with lasting names.
      type: object
      x-kubernetes-group-version-kind: [*kind]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {default: {}, allOf: [{$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}]}
        spec: {default: {}, description: What is wanted., allOf: [{$ref: "#/components/schemas/io.k8s.api.apps.v1.StatefulSetSpec"}]}
    io.k8s.api.apps.v1.StatefulSetList:
      type: object
      x-kubernetes-group-version-kind: [{group: apps, version: v1, kind: StatefulSetList}]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/io.k8s.api.apps.v1.StatefulSet"}}
    io.k8s.api.apps.v1.StatefulSetSpec:
      type: object
      required: [serviceName, selector]
      properties:
        serviceName: {type: string, default: ""}
        protocol: {type: string, default: TCP}
        selector: {default: {}, allOf: [{$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector"}]}
        maxUnavailable: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.util.intstr.IntOrString"}
        since: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Time"}
        data: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.runtime.RawExtension"}
        volumeClaimTemplates: {type: array, items: {default: {}, allOf: [{$ref: "#/components/schemas/io.k8s.api.core.v1.PersistentVolumeClaim"}]}}
    io.k8s.api.core.v1.PersistentVolumeClaim:
      type: object
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: PersistentVolumeClaim}]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
        size: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
    io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector:
      type: object
      properties:
        matchLabels: {type: object, additionalProperties: {type: string, default: ""}}
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {type: object}
    io.k8s.apimachinery.pkg.apis.meta.v1.Time: {type: string, format: date-time}
    io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
    io.k8s.apimachinery.pkg.runtime.RawExtension: {type: object}
    io.k8s.apimachinery.pkg.util.intstr.IntOrString: {type: string, format: int-or-string}

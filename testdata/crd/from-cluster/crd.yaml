apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: quills.writing.k8s.io
  uid: 0b0e6a52-6d0c-4e0b-9d52-0d6a1f3f7c11
  resourceVersion: "412"
  generation: 3
  creationTimestamp: "2020-01-02T03:04:05Z"
  labels: {app: desk}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{}"
spec:
  group: writing.k8s.io
  names: {kind: Quill, plural: quills, shortName: q}
  scope: Namespaced
  conversion: {strategy: Webhook}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A quill is a pen. It is cut from a feather.
          properties:
            description: {type: string, description: A field of that name stays., maxLenght: 3}
status:
  storedVersions: [v0, v1]

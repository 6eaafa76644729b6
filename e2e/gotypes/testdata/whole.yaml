# What comments and controller-gen's markers cannot hold, with texts that try to become markers or code.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: looms.whole.example.com
  labels: {app.kubernetes.io/name: loom, empty: ""}
  annotations:
    note: "a=b;c,`d` \"e\"\n// +kubebuilder:skipversion\n*/ \u2028 ''"
    quoted: '{"a": "b;c"}'
spec:
  group: whole.example.com
  names: {kind: Loom, plural: looms, listKind: Looms}
  scope: Namespaced
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {namespace: mill, name: looms, path: /convert}
  versions:
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          description: "Ends with a line break.\n"
          externalDocs: {url: "https://example.com/looms"}
          required: [metadata, spec]
          properties:
            kind: {type: string, description: Always Loom.}
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 20}
            spec:
              type: object
              properties:
                warp:
                  type: object
                  description: "+optional\n---\nTODO: keep\n\n\n```\n+crd2x:schema=Loom.spec null"
                  externalDocs: {url: "https://example.com/warp", description: "Say \"warp\",\nnot weft."}
                  properties:
                    count: {type: integer, description: Threads along., externalDocs: {url: "https://example.com/along"}}
                weft:
                  type: object
                  externalDocs: {url: not a URL}
                  properties:
                    count: {type: integer, description: Threads across.}
                a.b [c] 100%:
                  type: array
                  items: {type: string, description: "One <thread>.\n// +required\u2028x", nullable: true, externalDocs: {url: "https://example.com/item"}}
                sizes:
                  type: object
                  additionalProperties: {x-kubernetes-int-or-string: true, description: A size.}
                anything: {type: object, additionalProperties: true}
                nothing: {type: object, additionalProperties: false}
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [undeclared]
                pattern:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    data: {type: string}
    - name: v1
      served: false
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Stored, but not served.
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}

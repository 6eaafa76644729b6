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
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            properties:
              owner: {type: string, description: "A mail address,\u00a0such as ops@internal.example.com."}
              backends:
                type: array
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    weight: {type: integer, default: 1, description: The share of requests.}
              limits:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    unit: {type: string, enum: [second, minute], default: second}
                    burst: {type: integer, nullable: true, default: 5}
              filters:
                type: array
                maxItems: 8
                items:
                  type: object
                  required: [type]
                  properties:
                    type: {type: string, enum: [Redirect, Mirror, Drop]}
                    redirect:
                      type: object
                      properties:
                        code: {type: integer, default: 302}
                    mirror: {type: string}
                  x-kubernetes-validations:
                  - rule: "(self.type == 'Redirect') == has(self.redirect)"
                  - rule: "!(has(self.mirror) && self.type != 'Mirror')"
                  - rule: "!(!has(self.mirror) && self.type == 'Mirror')"
              rollout:
                type: object
                properties:
                  mode: {type: string, enum: [Rolling, Recreate], default: Rolling}
                  surge: {type: integer}
                  percent: {type: integer}
                  fraction: {type: string}
                  since: {type: string, maxLength: 9}
                x-kubernetes-validations:
                - rule: "has(self.surge) ? self.mode == 'Rolling' : true"
                - rule: "!has(self.percent) || !has(self.fraction)"
                - rule: "has(self.since) || !has(oldSelf.since)"
                - rule: "!has(self.since) || self.since.startsWith('v')"
          status:
            type: object
            default: {}
            properties:
              ready: {type: boolean, default: false}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            properties:
              owner: {type: string, default: nobody}

# Equal shapes under different kinds, keys and descriptions.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: httproutes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: HTTPRoute, plural: httproutes}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parentRefs:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: Name of the parent.}
          status:
            type: object
            properties:
              parents:
                type: array
                items:
                  type: object
                  properties:
                    controller: {type: string, description: Who wrote this.}
                    phase:
                      type: string
                      enum: [Ready, Failed]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tcproutes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: TCPRoute, plural: tcproutes}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parentRefs:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: Name of the parent.}
          status:
            type: object
            properties:
              parents:
                type: array
                items:
                  type: object
                  properties:
                    controller: {type: string, description: Who wrote this.}
                    phase:
                      type: string
                      enum: [Ready, Failed]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: issuers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Issuer, plural: issuers}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              vault:
                type: object
                properties:
                  auth:
                    type: object
                    properties:
                      serviceAccountRef:
                        type: object
                        properties:
                          audiences:
                            type: array
                            items: {type: string}
                            description: Audiences of the token for Vault.
                          name: {type: string, description: Name of the account.}
                  server: {type: string}
              route53:
                type: object
                properties:
                  auth:
                    type: object
                    properties:
                      serviceAccountRef:
                        type: object
                        properties:
                          audiences:
                            type: array
                            items: {type: string}
                            description: Audiences of the token for AWS.
                          name: {type: string, description: Name of the account.}
                  region: {type: string}
          status:
            type: object
            properties:
              ready: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterissuers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ClusterIssuer, plural: clusterissuers}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              vault:
                type: object
                properties:
                  auth:
                    type: object
                    properties:
                      serviceAccountRef:
                        type: object
                        properties:
                          audiences:
                            type: array
                            items: {type: string}
                            description: Audiences of the token for Vault.
                          name: {type: string, description: Name of the account.}
                  server: {type: string}
              route53:
                type: object
                properties:
                  auth:
                    type: object
                    properties:
                      serviceAccountRef:
                        type: object
                        properties:
                          audiences:
                            type: array
                            items: {type: string}
                            description: Audiences of the token for AWS.
                          name: {type: string, description: Name of the account.}
                  region: {type: string}
          status:
            type: object
            properties:
              ready: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              livenessProbe:
                type: object
                properties:
                  exec:
                    type: object
                    properties:
                      command:
                        type: array
                        items: {type: string}
                  failureThreshold: {type: integer}
                  httpGet:
                    type: object
                    properties:
                      path: {type: string}
                  initialDelaySeconds: {type: integer}
                  periodSeconds: {type: integer}
                  successThreshold: {type: integer}
                  tcpSocket:
                    type: object
                    properties:
                      host: {type: string}
                  timeoutSeconds: {type: integer}
              startupProbe:
                type: object
                properties:
                  exec:
                    type: object
                    properties:
                      command:
                        type: array
                        items: {type: string}
                  failureThreshold: {type: integer}
                  httpGet:
                    type: object
                    properties:
                      path: {type: string}
                  initialDelaySeconds: {type: integer}
                  periodSeconds: {type: integer}
                  successThreshold: {type: integer}
                  tcpSocket:
                    type: object
                    properties:
                      host: {type: string}
                  timeoutSeconds: {type: integer}
              constraints:
                type: object
                properties:
                  permitted:
                    type: object
                    description: What is permitted.
                    properties:
                      dnsDomains:
                        type: array
                        items: {type: string}
                  excluded:
                    type: object
                    description: What is excluded.
                    properties:
                      dnsDomains:
                        type: array
                        items: {type: string}
              nodeTerm:
                type: object
                properties:
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string, description: 'One of In, NotIn, Gt and Lt.'}
                        values:
                          type: array
                          items: {type: string}
                  matchFields:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string, description: 'One of In, NotIn, Gt and Lt.'}
                        values:
                          type: array
                          items: {type: string}
              selector:
                type: object
                properties:
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string, description: One of In and NotIn.}
                        values:
                          type: array
                          items: {type: string}
                  matchLabels:
                    type: object
                    additionalProperties: {type: string}
          status:
            type: object
            properties:
              health:
                type: object
                properties:
                  lastTransitionTime: {type: string, description: When the health changed.}
              resources:
                type: array
                items:
                  type: object
                  properties:
                    health:
                      type: object
                      properties:
                        lastTransitionTime: {type: string, description: 'When the health changed.


                            Deprecated: this is never set.'}

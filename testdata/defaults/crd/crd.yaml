apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: radiators.example.com}
spec:
  group: example.com
  names: {kind: Radiator, plural: radiators}
  scope: Namespaced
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
                fins: {type: integer, format: int32, default: 12}
                colour: {type: string, enum: [white, grey], default: white}
                limit: {type: integer, nullable: true, default: 70}
                since: {type: string, format: date-time, default: "2020-01-02T03:04:05Z"}
                key: {type: string, format: byte, default: aGk=}
                valve:
                  type: object
                  default: {secret: s, maker: acme}
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    open: {type: boolean, default: true}
                    secret: {type: string}
                timers:
                  type: object
                  additionalProperties:
                    type: array
                    items:
                      type: object
                      properties:
                        hours: {type: number, default: 0.5}
                        at: {x-kubernetes-int-or-string: true, default: 7}

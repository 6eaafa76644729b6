# Schemas that no plain placeholder satisfies. Every field is required, so that none can be left out instead.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: assays.lab.example.com}
spec:
  group: lab.example.com
  scope: Namespaced
  names: {kind: Assay, plural: assays}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, pattern: '^assay-[0-9]{4}$'}
            spec:
              type: object
              required: [digest, long, step, share, cold, ids, wells, tags, at, every, net, key, size, answer, either, window, pod]
              properties:
                digest: {type: string, pattern: '^sha256:[a-f0-9]{64}$'}
                long: {type: string, pattern: '^(ab|c)+-z$', minLength: 21, maxLength: 21}
                step: {type: integer, minimum: 14, exclusiveMinimum: true, multipleOf: 7}
                share: {type: number, minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true}
                cold: {type: integer, maximum: -20}
                ids: {type: array, minItems: 3, x-kubernetes-list-type: set, items: {type: string, pattern: '^[A-F]\d$'}}
                wells:
                  type: array
                  minItems: 2
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [row]
                  items:
                    type: object
                    properties:
                      row: {type: integer, default: 1}
                tags: {type: object, minProperties: 2, additionalProperties: {type: boolean}}
                at: {type: string, format: date-time}
                every: {type: string, format: duration}
                net: {type: string, format: cidr}
                key: {type: string, format: uuid4}
                size: {x-kubernetes-int-or-string: true, pattern: '^\d+%$'}
                answer: {type: string, enum: ["no", "1e3"]}
                either:
                  type: object
                  oneOf:
                    - required: [a, b, c]
                      properties: {a: {enum: [two]}}
                    - required: [d, e, a, b]
                  properties:
                    a: {type: string, enum: [one, two]}
                    b: {type: string}
                    c: {type: string}
                    d: {type: string}
                    e: {type: string}
                window: {type: object, properties: {from: {type: string}, until: {type: string}}}
                pod: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: batches.lab.example.com}
spec:
  group: lab.example.com
  scope: Cluster
  names: {kind: Batch, plural: batches}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: self.metadata.name == 'cluster'
          properties:
            spec:
              type: object
              required: [min, max, bucket, timeout, memory, code, steps, limits, window, fixed]
              x-kubernetes-validations:
                - rule: self.min < self.max
                - rule: "self.mode == 'Remote' ? has(self.remote) && has(self.remote.token) : !has(self.remote)"
                - rule: has(self.max__dash__age) || has(self.__namespace__)
              properties:
                min: {type: integer}
                max: {type: integer}
                mode: {type: string, enum: [Local, Remote], default: Remote}
                remote: {type: object, properties: {host: {type: string}, token: {type: string}}}
                max-age: {type: integer}
                namespace: {type: string}
                bucket: {type: string, x-kubernetes-validations: [{rule: "self.startsWith('s3://') && size(self) > 5"}]}
                timeout: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "duration(self) >= duration('5m')"}]}
                memory: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "isQuantity(self) && quantity(self).isGreaterThan(quantity('1Mi'))"}]}
                code: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "self.matches('^[A-Z]{3}-\\\\d+$')"}]}
                steps: {type: array, maxItems: 9, items: {type: string, maxLength: 20}, x-kubernetes-validations: [{rule: "size(self) >= 2 && 'build' in self"}]}
                limits: {type: object, additionalProperties: {type: integer}, x-kubernetes-validations: [{rule: "'cpu' in self"}]}
                window: {type: object, properties: {from: {type: string}, until: {type: string}}}
                fixed: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: notes.lab.example.com}
spec:
  group: lab.example.com
  scope: Cluster
  names: {kind: Note, plural: notes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: riddles.lab.example.com}
spec:
  group: lab.example.com
  scope: Cluster
  names: {kind: Riddle, plural: riddles}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [factor]
          properties:
            factor:
              type: integer
              x-kubernetes-validations: [{rule: self > 1 && self < 1022117 && 1022117 % self == 0, message: must divide 1022117}]

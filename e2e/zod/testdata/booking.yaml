apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bookings.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Booking, plural: bookings}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A room for a while.
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: "!has(self.guest) || !has(self.company)", message: Name a guest or a company}
              properties:
                guest: {type: string, description: Who stays., pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'}
                company: {type: string}
                nights: {type: integer, format: int64, default: 1, maximum: 9007199254740993}
                floor: {type: string, enum: [low, middle], maxLength: 3}
                code: {type: string, pattern: '^[\-\[\^a]+[^\x00-\x1f]  [é\x{301}]$'}
                mark: {type: string, pattern: '^[\-\[\^a]+$'}
                from: {type: string, format: date-time}
                stay: {type: string, format: duration}
                luggage:
                  type: object
                  additionalProperties:
                    x-kubernetes-int-or-string: true
                    pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
                beds:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [room, size]
                  items:
                    type: object
                    required: [room]
                    properties: {room: {type: integer}, size: {type: string, default: single}}
                payment:
                  type: object
                  x-kubernetes-validations:
                    - {rule: "self.type != 'Card' || has(self.card)", message: A card is needed, fieldPath: .card}
                    - {rule: "self.type in ['Card', 'Deposit'] || !has(self.card)"}
                  properties:
                    type: {type: string, enum: [Card, Cash, Deposit], default: Card}
                    card: {type: string}
                meal:
                  type: object
                  x-kubernetes-validations:
                    - {rule: "(has(self.fish) ? 1 : 0) + (has(self.meat) ? 1 : 0) + (has(self.soup) ? 1 : 0) == 1", message: Choose one dish}
                  properties: {fish: {type: string}, meat: {type: string}, soup: {type: string}}
                receipt: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                template:
                  type: object
                  properties:
                    metadata:
                      type: object
                      properties:
                        name: {type: string}
                        labels: {type: object, additionalProperties: {type: string}}

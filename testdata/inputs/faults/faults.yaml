openapi: 3.0.3
info: {title: Faults, version: "1"}
components:
  schemas:
    Shed:
      type: object
      properties:
        door: {$ref: "#/components/schemas/Dor"}
        roof: {$ref: "#/definitions/Door"}
        lock: {$ref: "locks.yaml#/Lock"}
        width: {type: integr}
        depth: {type: integer, minimum: low}
        paint: {type: string, required: true}
        floor: {type: object, not: {$ref: "#/components/schemas/Door"}}
        shelves: [a]
    Door: {type: object}

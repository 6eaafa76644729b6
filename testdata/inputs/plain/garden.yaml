openapi: 3.1.0
info: {title: Garden API, version: "1"}
components:
  schemas:
    Tree:
      description: Refers to itself.
      type: object
      required: [name]
      properties:
        name: {type: string, minLength: 1, default: oak}
        height: {type: [number, "null"], exclusiveMinimum: 0}
        season: {anyOf: [{$ref: "#/components/schemas/Season"}, {type: "null"}]}
        branches: {type: array, items: {$ref: "#/components/schemas/Tree"}}
        keeper: {$ref: "#/components/schemas/Keeper"}
        place:
          type: object
          properties: {x: {type: integer}, y: {type: integer}}
        notes: {type: object}
    Keeper:
      type: object
      properties:
        favourite: {$ref: "#/components/schemas/Tree"}
        home: {$ref: "#/components/schemas/Tree/properties/place"}
        code: {allOf: [{$ref: "#/components/schemas/Code"}, {maxLength: 3}]}
        id: {type: [string, integer]}
    Code: {type: string, pattern: "^[a-z]+$"}
    Season: {enum: [spring, autumn]}
    Tool:
      type: object
      required: [sort]
      properties: {sort: {type: string}}
      oneOf: [{$ref: "#/components/schemas/Rake"}, {$ref: "#/components/schemas/Hose"}]
    Rake:
      allOf:
        - $ref: "#/components/schemas/Tool"
        - {type: object, required: [teeth], properties: {teeth: {type: integer, format: int32}}}
    Hose:
      type: object
      required: [length]
      properties: {length: {type: number}, end: {const: nozzle}}
    Bed:
      oneOf:
        - {properties: {shape: {const: round}, radius: {type: number}}}
        - {required: [side], properties: {side: {type: number}}}
    url: {type: string, format: uri}

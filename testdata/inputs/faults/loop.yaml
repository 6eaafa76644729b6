openapi: 3.0.3
components:
  schemas:
    Loop: {$ref: "#/components/schemas/Loop"}

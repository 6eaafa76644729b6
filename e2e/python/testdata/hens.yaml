swagger: "2.0"
definitions:
  hen.v1.Hen: {properties: {egg: {$ref: "#/definitions/egg.v1.Egg"}}}
  egg.v1.Egg: {properties: {hen: {$ref: "#/definitions/hen.v1.Hen"}}}

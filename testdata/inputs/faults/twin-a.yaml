swagger: "2.0"
definitions:
  Door: {type: string, description: a}

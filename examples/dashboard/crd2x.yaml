version: 1
inputs: [crd.yaml]
outputs:
  - {target: ts, out: src/gen, client: true, precise: true}

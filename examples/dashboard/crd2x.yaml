version: 1
inputs: [crd.yaml]
lock: crd2x.lock
outputs:
  - {target: ts, out: src/gen, client: true, precise: true, zod: true, fake: true}

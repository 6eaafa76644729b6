version: 1
outputs:
  - {target: crd, inputs: [./float-bounds/...], out: out}

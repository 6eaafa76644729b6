version: 1
inputs: [crd.yaml]
names:
  Spool.spec.threads: Thread
  Spool.spec: lower
outputs:
  - {target: ts, out: gen, exclude: Bobbin}

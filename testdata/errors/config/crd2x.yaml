input: [crd.yaml]
outputs:
  - target: tss
  - {target: ts, out: gen, importExtention: js}
  - target: ts
    importExtension: mjs
    names: [Spool]
  - target: object

version: 1
inputs: [./apis/...]
outputs:
  - target: deepcopy
  - {target: crd, out: crds}
  - {target: client, out: generated}

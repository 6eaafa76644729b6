version: 1
inputs: [crd.yaml]
manifests: [new.yaml]

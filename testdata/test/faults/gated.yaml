featureGates: [Sizes]
crdName: vms.example.com
tests:
  onCreate:
    - name: skipped
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}

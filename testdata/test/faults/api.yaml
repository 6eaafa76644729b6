crdName: vm.example.com
tests: {}
---
version: v3
crdName: vms.example.com
tests:
  onCreate: []
---
crdName: vms.example.com
tests:
  onCreate:
    - name: kind
      initial: |
        apiVersion: example.com/v1
        kind: VM
        spec: {image: a}
    - name: version
      initial: |
        apiVersion: example.com/v9
        kind: Vm
        spec: {image: a}
    - name: still runs
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
  onUpdate:
    - name: patch
      initialCRDPatches:
        - op: replace
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/cpus/maximun
          value: 9
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}

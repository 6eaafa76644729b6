crdName: vms.example.com
tests:
  onCreate:
    - name: misspelt
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      expectedEror: x
    - name: misplaced
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
    - name: no object
    - name: broken
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}}
    - name: unquoted
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      expectedError: {a: b}
onUpdate: []

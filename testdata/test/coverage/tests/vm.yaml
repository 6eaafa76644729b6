crdName: vms.example.com
tests:
  onCreate:
    - name: one message
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {cpus: 1}
      expectedError: "no"
    - name: fieldPath
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {cpus: 3}
      expectedError: "not here"
    - name: messageExpression
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {cpus: 5}
      expectedError: "no"
    - name: reason
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {cpus: 7}
      expectedError: "Duplicate"
    - name: shared type
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {cpus: 0, data: [9]}
      expectedError: "failed rule"

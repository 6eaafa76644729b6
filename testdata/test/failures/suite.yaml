crdName: vms.example.com
tests:
  onCreate:
    - name: another result
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 2}
    - name: no error
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpu: 9}
      expectedError: less than
    - name: another error
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 3, limit: 2}
      expectedError: 'spec: Invalid value: "array": too many cpus'
    - name: an error
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec:
          image: a
          cpus: 9
    - name: a typo
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpu: 2}
    - name: passes
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
  onUpdate:
    - name: a bad start
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      expectedError: Required
    - name: a bad status
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
        status: {phase: Gone}
    - name: the error of the other write
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
        status: {phase: Gone}
      expectedError: Gone
    - name: the error of the first write
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: b}
        status: {phase: Up}
      expectedStatusError: immutable

# Users have committed suites like this one, so it must keep passing. Never change it.
apiVersion: apiextensions.k8s.io/v1
name: Vm
featureGate: Ignored
version: v1
crdName: vms.example.com
tests:
  onCreate:
    - name: defaults, prunes and drops the status
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        metadata: {labels: {team: a}}
        spec: {image: a, colour: red}
        status: {phase: Up}
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        metadata: {name: other, generation: 7, labels: {team: a}}
        spec: {image: a, cpus: 1}
    - name: takes a mapping and expects nothing
      initial: {apiVersion: example.com/v1, kind: Vm, spec: {image: a}}
    - name: gives the whole message
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        metadata: {name: big}
        spec: {image: a, cpus: 9}
      expectedError: 'Vm.example.com "big" is invalid: spec.cpus: Invalid value: 9: spec.cpus in body should be less than or equal to 8'
    - name: lists errors in any order
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 9, limit: 0}
      expectedError: 'invalid: [spec.limit: Invalid value: 0: spec.limit in body should be greater than or equal to 1, spec.cpus: Invalid'
    - name: says that rules were skipped
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {}
      expectedError: 'spec.image: Required value, <nil>: Invalid value: "null": some validation rules were not checked'
    - name: matches the earlier wording of a rule
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 3, limit: 2}
      expectedError: 'spec: Invalid value: "object": too many cpus'
    - name: matches the earlier wording of a fraction
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 1.5}
      expectedError: 'spec.cpus in body must be of type integer: "number"'
  onUpdate:
    - name: sees the old value
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: b}
      expectedError: 'spec.image: Invalid value: "string": is immutable'
    - name: keeps a status that is not written
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
        status: {phase: Up}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 1}
        status: {phase: Up}
    - name: writes the status
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
        status: {phase: Down}
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 1}
        status: {phase: Down}
    - name: refuses a status
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a}
        status: {phase: Gone}
      expectedStatusError: 'status.phase: Unsupported value: "Gone"'
    - name: lets an unchanged fault pass
      initialCRDPatches:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/cpus/maximum
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 9}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 9, limit: 9}
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 9, limit: 9}
    - name: refuses a changed one
      initialCRDPatches:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/cpus/maximum
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 9}
      updated: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, cpus: 10}
      expectedError: less than or equal to 8
  onCreate:
    - name: runs a repeated list
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        spec: {image: a, disks: [{name: a}, {name: a}]}
      expectedError: 'Duplicate value: map[string]interface {}{"name":"a"}'
---
featureGates: [Sizes, -Legacy]
crdName: vms.example.com
tests:
  onCreate:
    - name: tests a version that is not served
      initial: |
        apiVersion: example.com/v2
        kind: Vm
      expected: |
        apiVersion: example.com/v2
        kind: Vm
        size: small

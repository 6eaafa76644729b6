name: Vm
crdName: vms.example.com
tests:
  onCreate:
    - name: accepts a valid object
      initial: |
        apiVersion: example.com/v1
        kind: Vm
        metadata:
          name: example
        spec:
          cpus: 1
          disks:
            - name: example
          image: example.com/app:1.0
          limit: 1
      expected: |
        apiVersion: example.com/v1
        kind: Vm
        spec:
          cpus: 1
          disks:
          - name: example
          image: example.com/app:1.0
          limit: 1

apiVersion: example.com/v1
kind: Vm
metadata:
  name: values
  lables: {}
  labels:
    app.kubernetes.io/name: not a label
spec:
  imgae: debian
  size: large
  limits:
    example.com: 1
    example.com/gpu.count: -1
  disks:
    - name: root
    - name: root
    - name: on
---
apiVersion: example.com/v1
kind: Vm
metadata: {name: rule}
spec:
  image: debian
  cpus: 16
---
{apiVersion: example.com/v1beta2, kind: Vm, metadata: {name: version}}
---
{apiVersion: example.com/v1, kind: VM, metadata: {name: kind}}
---
{apiversion: example.com/v1, kind: Vm, metadata: {name: header}}

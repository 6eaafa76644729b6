apiVersion: v1
kind: Pod
metadata: {name: good, creationTimestamp: null}
spec: {containers: [{name: a}], overhead: {cpu: 0.5, memory: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata:
  labels: {version: 1}
spec:
  containers:
    - nmae: a
  priority: 3000000000
  restartPolicy: never
  overhead: {memory: 1GB}
---
apiVersion: v1
kind: Pod
metadata: {name: late, creationTimestamp: yesterday, deletionTimestamp: 2020-01-01T00:00:00Z}
spec: {containers: [], port: 3000000000}
status: {phaes: Running}

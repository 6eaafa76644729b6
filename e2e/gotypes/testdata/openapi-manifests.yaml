apiVersion: trees.example.com/v1
kind: Tree
metadata: {name: oak}
trunk:
  id: a
  branches: [{id: b, branches: []}]
  nest: {eggs: 0, "on": {id: c, nest: {}}, twigs: [ash]}
forks: [[], [[]]]
age: [old]
mass: 2k
struckAt: "2020-01-02T03:04:05.000006Z"
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 0
  serviceName: db
  selector: {matchLabels: {app: db}}
  updateStrategy: {rollingUpdate: {maxUnavailable: 50%}}
  template:
    spec:
      hostNetwork: false
      containers: [{name: db, args: [], resources: {limits: {cpu: 500m}}}]
  volumeClaimTemplates: [{spec: {accessModes: [ReadWriteOnce]}}]

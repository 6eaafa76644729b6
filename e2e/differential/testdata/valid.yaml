apiVersion: differential.example.com/v1
kind: Fleet
metadata: {name: a}
spec:
  replicas: 2
  class: big
  epoch: 1
  zones: [a, b]
  ports: [{name: http, number: 80}, {name: dns, protocol: UDP, number: 53}]
  template: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {}}
status: {phase: Up, replicas: 1, ports: [{name: http, number: 80}]}
---
apiVersion: differential.example.com/v1beta1
kind: Fleet
metadata: {name: b}
spec:
  replicas: 1
  ports: [{name: http, number: 80}]
  template: {apiVersion: v1, kind: Pod}

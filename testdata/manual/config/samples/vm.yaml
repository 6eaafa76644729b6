apiVersion: example.com/v1
kind: Vm
metadata:
  name: web
spec: {}

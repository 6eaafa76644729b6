apiVersion: example.com/v1
kind: Kettle
metadata:
  name: good-1
spec: {litres: 1}
---
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: good-2
spec: {litres: 2, power: {watts: 900, battery: small}, body: glass, whistle: low, colour: "#fff", handle: cork}

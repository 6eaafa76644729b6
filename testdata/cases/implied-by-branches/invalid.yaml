# required in allOf, at the root: spec
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: bad-1
---
# required in allOf: spec.litres
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: bad-2
spec: {lid: false}
---
# required in every branch of anyOf: spec.power.watts
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: bad-3
spec: {litres: 1, power: {socket: round}}
---
# in no enum of oneOf: spec.body
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: bad-4
spec: {litres: 1, body: clay}
---
# in only one enum of allOf: spec.whistle
apiVersion: example.com/v1
kind: Kettle
metadata:
  name: bad-5
spec: {litres: 1, whistle: none}

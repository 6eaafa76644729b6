# two of at most one
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-1
spec: {atMostOne: {exact: a, prefix: b}}
---
# two of exactly one
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-2
spec: {exactlyOne: {pin: {}, key: brass}}
---
# none of exactly one
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-3
spec: {exactlyOne: {}}
---
# two by maxProperties
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-4
spec: {counted: {left: 1, right: 2}}
---
# none by minProperties
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-5
spec: {counted: {}}
---
# wrong type inside a choice
apiVersion: example.com/v1
kind: Latch
metadata:
  name: bad-6
spec: {exactlyOne: {pin: {digits: four}}}

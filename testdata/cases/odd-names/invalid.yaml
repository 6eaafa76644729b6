# wrong type: spec.foo-bar.b
apiVersion: example.com/v1
kind: Object
metadata:
  name: bad-1
spec: {foo-bar: {b: 1}}
---
# wrong type: spec.with space
apiVersion: example.com/v1
kind: Object
metadata:
  name: bad-2
spec: {with space: wide}

# wrong enum value: spec.step
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-1
spec: {face: a, step: 2}
---
# wrong enum value: spec.locked
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-2
spec: {face: a, locked: false}
---
# null is not in the enum: spec.shade
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-3
spec: {face: a, shade: null}
---
# wrong enum value: spec.mark
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-4
spec: {face: a, mark: 3}
---
# wrong enum value: spec.corner
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-5
spec: {face: a, corner: [0, 1]}
---
# wrong type: spec.motto
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-6
spec: {face: a, motto: 3}
---
# missing required: spec.stand.kind
apiVersion: example.com/v1
kind: Dial
metadata:
  name: bad-7
spec: {face: a, stand: {apiVersion: v1}}

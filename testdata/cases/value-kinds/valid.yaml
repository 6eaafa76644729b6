apiVersion: example.com/v1
kind: Dial
metadata:
  name: good-1
spec: {face: round, ratio: 0.5, locked: true, tint: red, mark: top, corner: [1, 1], hands: [{length: 2, gilded: true}], motto: tempus}
---
apiVersion: example.com/v1
kind: Dial
metadata:
  name: good-2
spec: {step: -1, face: square, mark: 12, stand: {apiVersion: v1, kind: ConfigMap, data: {a: b}}, case: {apiVersion: example.com/v1, kind: Case, metadata: {name: oak, labels: {a: b}}, spec: {wood: oak}}}

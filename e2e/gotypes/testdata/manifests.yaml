apiVersion: edges.example.com/v1
kind: Kiln
metadata: {name: zeros}
name: ""
spec: {burners: 0, serial: 0, ratio: 0, lit: false, fuel: "", key: "", shelves: [], grid: [[]], marks: {}, glaze: null, 'a,"b"': 0, mergedSelector: {matchLabels: {}}}
status: {}
---
apiVersion: edges.example.com/v1
kind: Kiln
metadata: {name: bare}
---
apiVersion: edges.example.com/v1
kind: Kiln
metadata: {name: full, labels: {a: b}}
getName: other
spec:
  serial: 9223372036854775807
  port: 4294967295
  key: AQID
  hyper: [[[[[[[true]], []]]]]]
  glaze: matt
  grid: [[1, 2], [9007199254740993]]
  schedule: {hold: -9223372036854775808, Hold: 9007199254740993, steps: [up], more: {a: [null]}, nothing: null}
  volume: 2Gi
  selector: {matchLabels: {a: b}, matchExpressions: [{key: c, operator: In, values: [d]}]}
  pod: {containers: [{name: a, resources: {}}]}
  extras: {a: {b: [c]}}
status:
  firedAt: "2020-01-02T03:04:05Z"
  conditions: [{type: Ready, status: "True", reason: Hot, message: "", lastTransitionTime: "2020-01-02T03:04:05Z"}]
---
{apiVersion: edges.example.com/func, kind: Resource, metadata: {name: a}}
---
{apiVersion: edges.example.com/internal, kind: Group, metadata: {name: a}, name: a, version: b}

{apiVersion: example.com/v1, kind: Route, spec: {}}
---
apiVersion: example.com/v1
kind: Route
spec:
  backends: [{name: a}, {name: b, weight: null}, {name: c, weight: 0}]
  limits: {a: {}, b: {burst: null}}
  filters: [{type: Redirect, redirect: {}}, {type: Drop}]
  rollout: {surge: 1}
status: {ready: true}
---
{apiVersion: example.com/v2, kind: Route, spec: {}}

kind: ConfigMap
---
kind: [CustomResourceDefinition
spec: {}

version: 1
inputs: [./api/...]
outputs:
  - target: deepcopy
  - target: crd
    out: config/crd
    fit: true # a pod template's descriptions are more than kubectl apply takes
  - target: rbac
    inputs: [./internal/...]
    out: config/rbac
    roleName: webapp-operator
  - target: ts
    out: web/k8s
    precise: true

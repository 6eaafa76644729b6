{apiVersion: example.com/v1beta1, kind: Vm, metadata: {name: changed, namespace: default}, spec: {image: debian}}
---
{apiVersion: example.com/v1, kind: Vm, metadata: {name: ratcheted}, spec: {image: debian, cpus: 0}}

{apiVersion: example.com/v1, kind: Vm, metadata: {name: changed}, spec: {image: alpine}}
---
{apiVersion: example.com/v1, kind: Vm, metadata: {name: changed, namespace: other}, spec: {image: alpine}}
---
{apiVersion: example.com/v1, kind: Vm, metadata: {name: ratcheted}, spec: {image: debian, cpus: 0, size: Large}}
---
{apiVersion: example.com/v1, kind: Vm, metadata: {name: warned, finalizers: [cleanup]}, spec: {image: debian}}

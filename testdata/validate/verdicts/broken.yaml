kind: Vm
kind: Vm
---
{apiVersion: example.com/v1, kind: Vm, metadata: {name: after-a-fault}, spec: {image: debian}}

{apiVersion: example.com/v1, kind: Vm, metadata: {name: a}, spec: {image: debian, size: "\n::error::</a>##[x]\e%"}}
---
{apiVersion: example.com/v1beta1, kind: Vm, metadata: {name: b}, spec: {image: "a\n::error::b"}}
---
{apiVersion: v1, kind: "Pod\n::error::c", metadata: {name: c}}

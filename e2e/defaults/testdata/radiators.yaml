apiVersion: example.com/v1
kind: Radiator
---
apiVersion: example.com/v1
kind: Radiator
spec: {}
---
apiVersion: example.com/v1
kind: Radiator
spec: {fins: 0, colour: grey, limit: null, key: aA==, valve: {}, timers: {day: [{}, {hours: 0, at: 0}], night: []}}
---
apiVersion: example.com/v1
kind: Radiator
spec: {fins: null, limit: 0, valve: {open: false, other: 1}}

apiVersion: example.com/v1
kind: Boiler
---
apiVersion: example.com/v1
kind: Boiler
spec: {heat: 0, alwaysSent: 0, "on": false, rooms: [], zones: null, valves: [], ifGiven: {}}
---
apiVersion: example.com/v1
kind: Boiler
spec:
  heat: 1
  warmup: 0s
  built: "2021-01-01T00:00:00Z"
  volume: "0"
  reserve: 0
  extra: {}
  rooms: [hall]
  main: {size: 0}
  valves: [{}, {metal: tin}]
  byRoom: {hall: {}, bath: {size: 1}}
  always: {metal: tin}
  ifGiven: {size: 2}

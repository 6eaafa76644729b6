apiVersion: example.com/v1
kind: Latch
metadata:
  name: good-1
spec: {atMostOne: {note: none}, exactlyOne: {pin: {digits: 4}}, counted: {left: 1}, defaulted: {}}
---
apiVersion: example.com/v1
kind: Latch
metadata:
  name: good-2
spec: {atMostOne: {prefix: a, note: one}, exactlyOne: {key: brass}, pairs: {bolt: true, chain: true}}

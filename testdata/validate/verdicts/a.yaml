apiVersion: example.com/v1beta1
kind: Vm
metadata: {name: web}
spec: {image: debian, colour: red}
---
apiVersion: v1
kind: Service
metadata: {name: web}

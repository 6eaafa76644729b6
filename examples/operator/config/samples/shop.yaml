apiVersion: web.example.com/v1
kind: WebApp
metadata:
  name: shop
spec:
  image: nginx:1.27
  replicas: 2
  port: 80
  template:
    metadata:
      labels:
        team: checkout
    spec:
      containers:
        - name: app
          env:
            - name: TZ
              value: UTC

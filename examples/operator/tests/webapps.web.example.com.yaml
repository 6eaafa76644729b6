name: WebApp
crdName: webapps.web.example.com
tests:
  onCreate:
    - name: fills in the defaults
      initial: |
        apiVersion: web.example.com/v1
        kind: WebApp
        spec: {image: "nginx:1.27"}
      expected: |
        apiVersion: web.example.com/v1
        kind: WebApp
        spec: {image: "nginx:1.27", port: 8080, replicas: 1}
    - name: refuses a name that no Service can have
      initial: |
        apiVersion: web.example.com/v1
        kind: WebApp
        metadata: {name: shop.example}
        spec: {image: "nginx:1.27"}
      expectedError: the name must also suit a Service
  onUpdate:
    - name: refuses a negative number of replicas
      initial: |
        apiVersion: web.example.com/v1
        kind: WebApp
        spec: {image: "nginx:1.27"}
      updated: |
        apiVersion: web.example.com/v1
        kind: WebApp
        spec: {image: "nginx:1.27", replicas: -1}
      expectedError: spec.replicas in body should be greater than or equal to 0

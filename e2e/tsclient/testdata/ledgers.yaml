apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ledgers.writes.example.com
spec:
  group: writes.example.com
  scope: Cluster
  names: {kind: Ledger, plural: ledgers}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                id: {type: integer, format: int64}
                next: {type: integer, format: int64}
                ids: {type: array, items: {type: integer, format: int64}}
                note: {type: string}
            status:
              type: object
              properties:
                id: {type: integer, format: int64}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use "v1", not C:\old
      schema:
        openAPIV3Schema: {type: object}

apiVersion: ops.example.com/v2
kind: Backup
metadata:
  name: nightly
spec:
  schedule: 0 3 * * *
  retention: {count: 7, days: 30}
  targets:
    - {bucket: europe, encryptionKey: key-eu}
    - {bucket: asia, encryptionKey: key-as}
    - {bucket: america, encryptionKey: key-am}

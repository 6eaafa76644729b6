{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: default}, imagePullSecrets: [{}]}
---
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: default}, spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: a, namespace: default}, subsets: [{addresses: [{ip: 10.1.0.1}], ports: [{port: 80}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  rbd: {monitors: [a], image: a}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: a, namespace: default}
spec:
  template:
    metadata: {labels: {a: b}}
    spec:
      containers:
      - name: a
        image: a
        ports: [{containerPort: 80}]
        livenessProbe: {grpc: {port: 80}}
        env:
        - {name: A, valueFrom: {secretKeyRef: {name: a, key: a}}}
      volumes:
      - {name: a, emptyDir: {}}
      - {name: b, rbd: {monitors: [a], image: a}}
      - {name: c, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a", lun: 0}}
      - {name: d, azureDisk: {diskName: a, diskURI: "https://example.com/a"}}
      - {name: e, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a, namespace: default}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec: {containers: [{name: a, image: a, ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a, namespace: default}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, ports: [{containerPort: 80}]}]}}}}

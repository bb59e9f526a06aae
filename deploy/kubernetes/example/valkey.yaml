# The backplane. It keeps nothing on disk: after a restart, logins come back from PostgreSQL and clients resync.
apiVersion: apps/v1
kind: Deployment
metadata: {name: valkey}
spec:
  # Two at once would split the players between them.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: valkey}
  template:
    metadata:
      labels: {app.kubernetes.io/name: valkey}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: valkey
          image: valkey/valkey:8
          args: [valkey-server, --save, "", --maxmemory, 384mb, --maxmemory-policy, noeviction, --requirepass, $(PASSWORD)]
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: valkey, key: password}
          readinessProbe:
            tcpSocket: {port: 6379}
            periodSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata: {name: valkey}
spec:
  selector: {app.kubernetes.io/name: valkey}
  ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: valkey}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: valkey}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: rejoin}
      ports: [{port: 6379}]

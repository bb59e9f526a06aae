# The backplane: a Valkey Cluster of three shards, each a primary and a replica. When a primary is lost, its games'
# logins come back from PostgreSQL and their clients resync. The volumes keep each node's place in the cluster.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: valkey}
spec:
  serviceName: valkey
  replicas: 6
  podManagementPolicy: Parallel
  # Time for a restarted node to catch up before the next one goes.
  minReadySeconds: 15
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
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: valkey}
      containers:
        - name: valkey
          image: valkey/valkey:8
          args:
            - valkey-server
            - /etc/valkey/valkey.conf
            - --requirepass
            - $(REDISCLI_AUTH)
            - --masterauth
            - $(REDISCLI_AUTH)
            - --cluster-announce-ip
            - $(POD_IP)
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: valkey, key: password}
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
          lifecycle:
            postStart:
              exec:
                command: [sh, /etc/valkey/meet.sh]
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
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/valkey}
      volumes:
        - name: config
          configMap: {name: valkey}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: valkey}
data:
  valkey.conf: |
    save ""
    maxmemory 320mb
    maxmemory-policy noeviction
    cluster-enabled yes
    cluster-node-timeout 3000
    # Without this, one shard that is down stops them all.
    cluster-require-full-coverage no
    # Rejoin discards a promoted replica's data, so it does not matter how far behind that is.
    cluster-replica-validity-factor 0
  meet.sh: |
    # Nodes remember each other by address, so pods that all restarted at once must be introduced again.
    for attempt in 1 2 3 4 5 6 7 8 9 10; do
      valkey-cli ping 2>&1 | grep -q PONG && break
      sleep 1
    done
    if [ "$(valkey-cli cluster nodes | grep -c .)" -gt 1 ]; then
      getent hosts valkey | while read -r address name; do valkey-cli cluster meet "$address" 6379; done
    fi
    exit 0
---
# Forms the cluster, once.
apiVersion: batch/v1
kind: Job
metadata: {name: valkey-create}
spec:
  backoffLimit: 20
  template:
    metadata:
      labels: {app.kubernetes.io/name: valkey-create}
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: create
          image: valkey/valkey:8
          command:
            - sh
            - -c
            - |
              valkey-cli -h valkey-0.valkey cluster info | grep -q cluster_slots_assigned:16384 ||
                valkey-cli --cluster create --cluster-replicas 1 --cluster-yes \
                  valkey-0.valkey:6379 valkey-1.valkey:6379 valkey-2.valkey:6379 \
                  valkey-3.valkey:6379 valkey-4.valkey:6379 valkey-5.valkey:6379
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: valkey, key: password}
          resources:
            requests: {cpu: 10m, memory: 32Mi}
            limits: {memory: 64Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata: {name: valkey}
spec:
  clusterIP: None
  # Pods look each other up here before they are ready.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: valkey}
  ports: [{port: 6379}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: valkey}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: valkey}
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
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [rejoin, valkey-create]}
      ports: [{port: 6379}]
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: valkey}
      ports: [{port: 6379}, {port: 16379}]

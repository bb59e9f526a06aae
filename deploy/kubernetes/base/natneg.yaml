# A StatefulSet, as each replica has a relay address of its own: see relays.yaml.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: natneg
  labels: {rejoin.dev/pod: standard}
spec:
  serviceName: natneg
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: natneg}
  template:
    metadata:
      labels: {app.kubernetes.io/component: natneg}
      # Node autoscalers must not move a pod that holds players' connections.
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
    spec:
      # Running relays get 30 minutes to finish.
      terminationGracePeriodSeconds: 1860
      containers:
        - name: app
          image: rejoin-natneg-service
          env:
            - name: POD_INDEX
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}
            - {name: REJOIN_RELAY_PUBLIC_ADDRESS, value: "${RELAY_ADDRESS_${POD_INDEX}}"}
            - {name: REJOIN_RELAY_PORTS, value: 24000-24031}
          envFrom:
            - configMapRef: {name: rejoin-settings}
            - secretRef: {name: rejoin}
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 320Mi}
---
apiVersion: v1
kind: Service
metadata: {name: natneg}
spec:
  selector: {app.kubernetes.io/component: natneg}
  ports:
    - {name: http, port: 8080}
    - {name: admin, port: 8081}
---
apiVersion: v1
kind: Service
metadata: {name: natneg-public}
spec:
  type: LoadBalancer
  # Keeps the player's source address.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/component: natneg}
  ports:
    - {name: stun, port: 3478, protocol: UDP}
    - {name: natneg, port: 27901, protocol: UDP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: natneg-public}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: natneg}
  ingress:
    - ports:
        - {port: 3478, protocol: UDP}
        - {port: 27901, protocol: UDP}
        - {port: 24000, endPort: 24031, protocol: UDP}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: natneg}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: natneg}

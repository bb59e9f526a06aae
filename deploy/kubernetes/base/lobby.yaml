apiVersion: apps/v1
kind: Deployment
metadata:
  name: lobby
  labels: {rejoin.dev/pod: standard}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/component: lobby}
  template:
    metadata:
      labels: {app.kubernetes.io/component: lobby}
      # Node autoscalers must not move a pod that holds players' connections.
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
    spec:
      containers:
        - name: app
          image: rejoin-lobby-service
          envFrom:
            - configMapRef: {name: rejoin-settings}
            - secretRef: {name: rejoin}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata: {name: lobby}
spec:
  selector: {app.kubernetes.io/component: lobby}
  ports:
    - {name: http, port: 8080}
    - {name: admin, port: 8081}
---
apiVersion: v1
kind: Service
metadata: {name: lobby-public}
spec:
  type: LoadBalancer
  # Keeps the player's source address.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/component: lobby}
  ports:
    - {name: heartbeats, port: 27001, protocol: UDP}
    - {name: quakeworld, port: 27000, protocol: UDP}
    - {name: reporting, port: 27900, protocol: UDP}
    - {name: list-v1, port: 28900, protocol: TCP}
    - {name: browsing, port: 28910, protocol: TCP}
    - {name: chat, port: 6667, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: lobby-public}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: lobby}
  ingress:
    - ports:
        - {port: 27001, protocol: UDP}
        - {port: 27000, protocol: UDP}
        - {port: 27900, protocol: UDP}
        - {port: 28900, protocol: TCP}
        - {port: 28910, protocol: TCP}
        - {port: 6667, protocol: TCP}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: lobby}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: lobby}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: lobby}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: lobby}
  minReplicas: 2
  maxReplicas: 6
  behavior:
    # A retail game does not connect again by itself, so no pod is taken away from under one.
    scaleDown: {selectPolicy: Disabled}

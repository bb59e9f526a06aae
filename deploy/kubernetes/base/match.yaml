apiVersion: apps/v1
kind: Deployment
metadata:
  name: match
  labels: {rejoin.dev/pod: standard}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/component: match}
  template:
    metadata:
      labels: {app.kubernetes.io/component: match}
      # Node autoscalers must not move a pod that holds players' connections.
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
    spec:
      containers:
        - name: app
          image: rejoin-match-service
          envFrom:
            - configMapRef: {name: rejoin-settings}
            - secretRef: {name: rejoin}
            - secretRef: {name: rejoin-database}
          resources:
            requests: {cpu: 100m, memory: 768Mi}
            limits: {memory: 768Mi}
---
apiVersion: v1
kind: Service
metadata: {name: match}
spec:
  selector: {app.kubernetes.io/component: match}
  ports:
    - {name: http, port: 8080}
    - {name: admin, port: 8081}
---
apiVersion: v1
kind: Service
metadata: {name: match-public}
spec:
  type: LoadBalancer
  # Keeps the player's source address.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/component: match}
  ports:
    - {name: stats, port: 29920, protocol: TCP}
    - {name: keys, port: 29910, protocol: UDP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: match-public}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: match}
  ingress:
    - ports:
        - {port: 29920, protocol: TCP}
        - {port: 29910, protocol: UDP}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: match}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: match}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: match}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: match}
  minReplicas: 2
  maxReplicas: 3
  behavior:
    # A retail game does not connect again by itself, so no pod is taken away from under one.
    scaleDown: {selectPolicy: Disabled}

# One address for each natneg replica. Another replica needs another Service here, and a RELAY_ADDRESS_n setting.
apiVersion: v1
kind: Service
metadata:
  name: relay-0
  labels: {rejoin.dev/service: relay}
spec:
  selector: {statefulset.kubernetes.io/pod-name: natneg-0}
---
apiVersion: v1
kind: Service
metadata:
  name: relay-1
  labels: {rejoin.dev/service: relay}
spec:
  selector: {statefulset.kubernetes.io/pod-name: natneg-1}

# Old games speak plain HTTP and follow no redirect, so have your controller serve both schemes.
# It must also let a request last for 60 s, and must not buffer event streams.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rejoin
  annotations:
    cert-manager.io/cluster-issuer: letsencrypt
spec:
  tls:
    - {hosts: [skate.example.org], secretName: skate-tls}
    - {hosts: [arena.example.org], secretName: arena-tls}
  rules:
    - host: skate.example.org
      http: &gateway
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: gateway, port: {name: http}}
    - host: arena.example.org
      http: *gateway

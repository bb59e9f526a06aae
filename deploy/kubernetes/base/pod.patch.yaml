# What all six have. It meets the "restricted" Pod Security Standard.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables such as REJOIN_PORT for each Service, and they would be read as settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: rejoin}
          matchLabelKeys: [app.kubernetes.io/component]
      containers:
        - name: app
          ports:
            - {name: http, containerPort: 8080}
            - {name: admin, containerPort: 8081}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: admin}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: admin}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: admin}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Time for every node to stop sending here.
            preStop:
              sleep: {seconds: 5}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /etc/rejoin/games, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: games
          configMap: {name: rejoin-games}
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}

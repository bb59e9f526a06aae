# The six applications. An overlay adds the games, the addresses and an Ingress: see ../example.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - gateway.yaml
  - motd.yaml
  - profile.yaml
  - lobby.yaml
  - natneg.yaml
  - relays.yaml
  - match.yaml
  - network.yaml

labels:
  - pairs: {app.kubernetes.io/name: rejoin}
    includeTemplates: true

patches:
  - path: pod.patch.yaml
    target: {labelSelector: rejoin.dev/pod=standard}
  - path: relay.patch.yaml
    target: {labelSelector: rejoin.dev/service=relay}

configMapGenerator:
  - name: rejoin-settings
    literals:
      - REJOIN_BIND=0.0.0.0
      - REJOIN_GAMES=/etc/rejoin/games
      - REJOIN_SERVICES_MOTD=http://motd:8080
      - REJOIN_SERVICES_PROFILE=http://profile:8080
      - REJOIN_SERVICES_LOBBY=http://lobby:8080
      - REJOIN_SERVICES_NATNEG=http://natneg:8080
      - REJOIN_SERVICES_MATCH=http://match:8080
      # Nine replicas and three more during a rollout fit PostgreSQL's default of 100.
      - REJOIN_DB_CONNECTIONS=7
      - LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs
      - JDK_JAVA_OPTIONS=-XX:+UseTransparentHugePages -Xlog:pagesize=off -XX:MaxRAMPercentage=50 -XX:+ExitOnOutOfMemoryError -XX:TrimNativeHeapInterval=10000
      - MALLOC_ARENA_MAX=2

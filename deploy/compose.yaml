# Rejoin and PostgreSQL on one Linux machine. docs/guides/operating.md has the steps.
name: rejoin

services:
  rejoin:
    image: rejoin-cli:${REJOIN_VERSION:-0.1.0}
    command: [serve, --data, /data, --bind, "${REJOIN_BIND:-127.0.0.1}"]
    environment:
      REJOIN_DB_URL: jdbc:postgresql://127.0.0.1:15432/postgres?user=postgres
      REJOIN_DB_PASSWORD: ${DB_PASSWORD:?put DB_PASSWORD into .env}
      JDK_JAVA_OPTIONS: "@/etc/rejoin/jvm.options -XX:+UseTransparentHugePages -XX:+UseCompactObjectHeaders --sun-misc-unsafe-memory-access=allow -XX:TrimNativeHeapInterval=10000 ${JAVA_OPTS:-}"
      MALLOC_ARENA_MAX: 2
    # Other settings, such as SPRING_MAIL_* and REJOIN_MAIL_*. Put a password in single quotes, or a $ in it is expanded.
    env_file:
      - {path: rejoin.env, required: false}
    # Published ports could hide the players' addresses, which STUN, server lists and bans depend on.
    network_mode: host
    volumes: ["data:/data", "./jvm.options:/etc/rejoin/jvm.options:ro"]
    read_only: true
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${DB_PASSWORD:?put DB_PASSWORD into .env}
    ports: ["127.0.0.1:15432:5432"]
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:

# What all six applications start with.
server:
  address: ${rejoin.bind:127.0.0.1}
  shutdown: graceful
  tomcat:
    # The gateway keeps its connections to a service open.
    max-keep-alive-requests: -1
    keep-alive-timeout: 120s
    # ProblemAdvice names this number.
    max-part-count: 100
    threads:
      max: 64
      min-spare: 2
  # Above the gateway's own limit, as it may percent-encode what it passes on.
  max-http-request-header-size: 32KB

spring:
  # Under "rejoin serve" the gateway's libraries are on every application's class path.
  cloud:
    # It would wait for this machine's name from DNS.
    inetutils.timeout-seconds: 0
    # A secret may start with "{cipher}".
    decrypt-environment-post-processor.enabled: false
  lifecycle:
    timeout-per-shutdown-phase: 2s
  mvc:
    publish-request-handled-events: false
    formcontent:
      filter:
        enabled: false
    servlet:
      load-on-startup: 1
  servlet:
    multipart:
      # No part goes to a file, as one is a key. The gateway limits a body's size.
      file-size-threshold: 1GB
      max-file-size: -1
      max-request-size: -1
  task:
    scheduling:
      pool:
        # More than the tasks that can wait for the database at once, so that a stall delays no other.
        size: 16
  web:
    resources:
      add-mappings: false

management:
  endpoints:
    web:
      exposure:
        # Each application names its auto-configurations, so no library adds an endpoint unasked.
        include: "*"
  endpoint:
    health:
      show-details: when-authorized
      group:
        liveness:
          include: livenessState
        readiness:
          include: readinessState
    # These reveal secrets, or change the application.
    configprops.access: none
    env.access: none
    gateway.access: none
    heapdump.access: none
    refresh.access: none
    threaddump.access: none
  info:
    java:
      enabled: true
logging:
  level:
    liquibase: warn
    # It warns twice a second of each node of a cluster that is down. The backplane says so once.
    io.lettuce.core.cluster.topology: error
    # It hunts for leaks between deployments of a web archive, and we have none.
    org.apache.catalina.loader: error
    # Below this it logs headers, and with them the deployment's secret.
    org.apache.hc: info
    org.hibernate: warn
    # Rejoin reports a failed statement itself, once.
    org.hibernate.orm.jdbc.error: error
    org.hibernate.orm.session: error
    org.springframework.transaction.interceptor.TransactionInterceptor: "off"
    org.springframework.transaction.support.TransactionTemplate: "off"

---
# An application that is a process of its own.
spring:
  config:
    activate:
      on-profile: standalone
  lifecycle:
    # As long as the gateway waits for an answer.
    timeout-per-shutdown-phase: 15s

server:
  netty:
    # Between requests, and before the first.
    idle-timeout: 75s

spring:
  cloud:
    compatibility-verifier:
      enabled: false
    discovery:
      enabled: false
    refresh:
      enabled: false
    gateway:
      server:
        webflux:
          forwarded:
            enabled: false
          x-forwarded:
            enabled: false
          metrics:
            enabled: false
          observability:
            enabled: false
          redis:
            enabled: false
          httpclient:
            connect-timeout: 2000
            response-timeout: 15s
            pool:
              type: fixed
              max-connections: 256
              acquire-timeout: 5000
              # Shorter than the services' keep-alive, so that they never close a connection as we use it.
              max-idle-time: 60s

logging:
  level:
    # It warns of an annotation in Spring Cloud Gateway.
    org.hibernate.validator: error

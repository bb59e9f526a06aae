# Said outright, or every request would pass the filters for gRPC.
server.http2.enabled: false

# The replicas are in rejoin.services.*.
spring.cloud.discovery.enabled: false

spring.cloud.gateway.server.webflux:
  route-filter-cache-enabled: true
  # Before WebFlux's own mappings, which are empty.
  handler-mapping.order: -10
  httpclient:
    connect-timeout: 2000
    max-header-size: 16KB
    pool:
      type: fixed
      # For each replica and event loop. More than the slowed logins that can wait at once.
      max-connections: 256
      acquire-timeout: 5000
      leasing-strategy: lifo
      # Shorter than the services' keep-alive, so that they never close a connection as we use it.
      max-idle-time: 60s
  # No route uses these, and every request would pass them.
  globalcors.enabled: false
  predicate.weight.enabled: false
  global-filter:
    adapt-cached-body.enabled: false
    remove-cached-body.enabled: false
    forward-path.enabled: false
    forward-routing.enabled: false
    websocket-routing.enabled: false
    load-balancer-service-instance-cookie.enabled: false
    # ServiceRoutingFilter takes its place. The filter that writes answers goes with it, as we write them whole.
    netty-routing.enabled: false

logging.level:
  # It warns, with a stack trace, of each request that meets a service's outage.
  reactor.netty: error
  # It lists its predicates.
  org.springframework.cloud.gateway: warn
  # It warns of the way that Spring Cloud Gateway annotates its own settings.
  org.hibernate.validator: error

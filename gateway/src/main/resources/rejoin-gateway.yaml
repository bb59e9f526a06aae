spring:
  config:
    activate:
      on-profile: standalone
  main:
    # The event loops alone would let the JVM end.
    keep-alive: true

# What differs when the six applications share a JVM and a terminal.
logging:
  register-shutdown-hook: false
  level:
    root: warn
    dev.rejoin: info
    # The command reports a failed start itself, in one line.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.server.servlet.context: error
    org.springframework.boot.web.server.reactive.context: error
  pattern:
    console: "%d{yyyy-MM-dd HH:mm:ss} %level %logger{0}: %m%replace( [%X{requestId}]){' \\[]', ''}%n%ex"

rejoin:
  relay:
    # Whoever presses Ctrl-C is waiting, and no other replica takes over meanwhile.
    drain-timeout: 2s

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: deusex
name: Deus Ex

motd: Welcome to Deus Ex.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: deusex, key: Av3M99, gameId: 301}
  hostnames: [master0.gamespy.com]
  # Its hosts may not answer the challenge, so they are listed once they answer a query.
  hosts: {public: true, validates: false}

compatibility:
  proof: source-read
  evidence: 333networks' master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

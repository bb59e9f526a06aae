# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: rune
name: Rune

motd: Welcome to Rune.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: rune, key: BnA4a3, otherKeys: [V5Hm41], gameId: 257}
  hostnames: [master0.gamespy.com]
  # Its hosts may not answer the challenge, so they are listed once they answer a query.
  hosts: {public: true, validates: false}

compatibility:
  proof: source-read
  evidence: 333networks' master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

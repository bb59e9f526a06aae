# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: wot
name: The Wheel of Time

motd: Welcome to The Wheel of Time.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: wot, key: RSSSpA, gameId: 40}
  hostnames: [master0.gamespy.com]
  # Its hosts may not answer the challenge, so they are listed once they answer a query.
  hosts: {public: true, validates: false}

compatibility:
  proof: source-read
  evidence: 333networks' master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

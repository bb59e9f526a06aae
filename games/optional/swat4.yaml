# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: swat4
name: SWAT 4

motd: Welcome to SWAT 4.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: swat4, key: tG3j8c, gameId: 947}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: swat4master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v2, cd-keys]

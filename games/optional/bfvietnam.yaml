# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: bfvietnam
name: Battlefield Vietnam

motd: Welcome to Battlefield Vietnam.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: bfvietnam, key: h2P9dJ, gameId: 880}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: It may list by either version.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2, list-v2, cd-keys]

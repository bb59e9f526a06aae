# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: nolf
name: No One Lives Forever

motd: Welcome to No One Lives Forever.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: nolf, key: Jn3Ab4, gameId: 254}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

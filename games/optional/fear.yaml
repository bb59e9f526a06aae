# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: fear
name: F.E.A.R.

motd: Welcome to F.E.A.R.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: fear, key: n3V8cj, gameId: 965}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v2, cd-keys]

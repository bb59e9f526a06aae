# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: swrcommando
name: "Star Wars: Republic Commando"

motd: "Welcome to Star Wars: Republic Commando."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: swrcommando, key: y2s8Fh, gameId: 987}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v2, cd-keys]

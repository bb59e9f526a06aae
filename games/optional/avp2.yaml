# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: avp2
name: Aliens vs. Predator 2

motd: Welcome to Aliens vs. Predator 2.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: avp2, key: Df3M6Z, gameId: 421}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age. It does not work with openspy-client.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2]

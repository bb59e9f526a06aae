# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: swbfront2pc
name: "Star Wars: Battlefront II"

motd: "Welcome to Star Wars: Battlefront II."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: swbfront2pc, key: hMO2d4, gameId: 1203}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  services: [list-v2, natneg, profiles]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: swbfrontpc
name: "Star Wars: Battlefront"

motd: "Welcome to Star Wars: Battlefront."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: swbfrontpc, key: y3Hd2d, gameId: 973}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  services: [list-v2, natneg, profiles]

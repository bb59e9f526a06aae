# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: worms4
name: "Worms 4: Mayhem"

motd: "Welcome to Worms 4: Mayhem."

# The game may know its rooms by these names, numbers and keys.
rooms:
  - {id: beginner, name: Beginner, maxPlayers: 200, groupId: 1302}
  - {id: intermediate, name: Intermediate, maxPlayers: 200, groupId: 1303}
  - {id: advanced, name: Advanced, maxPlayers: 200, groupId: 1304}

gamespy:
  titles:
    - {gamename: worms4, key: Bs28Kl, gameId: 1195}

compatibility:
  proof: guessed
  evidence: Taken to behave as Worms 3D.
  services: [list-v2, chat, natneg, profiles, stats]

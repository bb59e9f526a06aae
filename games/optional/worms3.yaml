# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: worms3
name: Worms 3D

motd: Welcome to Worms 3D.

# The game may know its rooms by these names, numbers and keys.
rooms:
  - {id: amateur, name: Amateur League, maxPlayers: 200, groupId: 622, groupKeys: {cat: General, group: 1}}
  - {id: professional, name: Professional League, maxPlayers: 200, groupId: 523, groupKeys: {cat: General, group: 2}}
  - {id: elite, name: Elite League, maxPlayers: 200, groupId: 524, groupKeys: {cat: General, group: 3}}
  - {id: anything-goes, name: Anything Goes, maxPlayers: 200, groupId: 517, groupKeys: {cat: General, group: 4}}
  - {id: shopping, name: Shopping, maxPlayers: 200, groupId: 623, groupKeys: {cat: General, group: 5}}
  - {id: team17, name: Team17, maxPlayers: 200, groupId: 519, groupKeys: {cat: General, group: 6}}

gamespy:
  titles:
    - {gamename: worms3, key: fZDYBO, gameId: 722}

compatibility:
  proof: real-traffic-replayed
  evidence: Its chat and stats, from UniSpy's tests.
  services: [list-v2, chat, natneg, profiles, stats]

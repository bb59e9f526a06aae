# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: armada2
name: "Star Trek: Armada II"

motd: "Welcome to Star Trek: Armada II."

# The game may know its rooms by these names, numbers and keys.
rooms:
  - {id: main, name: Main Lobby, groupId: 168, groupKeys: {cat: General}}
  - {id: cadet, name: Cadet, groupId: 169, groupKeys: {cat: Skill based}}
  - {id: captain, name: Captain, groupId: 170, groupKeys: {cat: Skill based}}
  - {id: admiral, name: Admiral, groupId: 171, groupKeys: {cat: Skill based}}

gamespy:
  titles:
    - {gamename: armada2, key: N3a2mZ, gameId: 337}
  hostnames: [starmada2.activision.com, www.armada2.com]
  chat: {withoutCrypt: true}

compatibility:
  proof: guessed
  evidence: Its hostnames are from openspy-client.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2, chat]

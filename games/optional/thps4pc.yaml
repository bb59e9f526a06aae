# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thps4pc
name: Tony Hawk's Pro Skater 4

motd: Welcome to Tony Hawk's Pro Skater 4.

# In chat these games may name no title, and are then known by their rooms' numbers.
rooms:
  - {id: west-coast, name: West Coast, groupId: 432}
  - {id: east-coast, name: East Coast, groupId: 438}
  - {id: europe, name: Europe, groupId: 470}
  - {id: beginners, name: Newbies, groupId: 430}

gamespy:
  titles:
    - {gamename: thps4pc, key: L3C8s9, gameId: 784}
    - {gamename: thps4ps2, key: H2r8W1, gameId: 600}
  # The engine is that of Underground. thug1.yaml explains its limits.
  chat: {withoutCrypt: true, unsafeInNicks: '%\', unsafeInLines: '\', lineLength: 90}
  browsers: {maxLengths: {mapname: 31, gametype: 31}, roomNameLength: 32}

compatibility:
  proof: guessed
  evidence: OpenSpy knows how its PS2 hosts report. Where it fetches a message of the day is not known.
  needs: "Hosts: an open UDP game and query port. On PS2: a DNS setting."
  services: [list-v1-enctype2, chat]

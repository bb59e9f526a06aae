# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thps3pc
name: Tony Hawk's Pro Skater 3

motd: Welcome to Tony Hawk's Pro Skater 3.

# In chat these games may name no title, and are then known by their rooms' numbers.
rooms:
  - {id: west-coast, name: West Coast, groupId: 253}
  - {id: east-coast, name: East Coast, groupId: 256}
  - {id: europe, name: Europe, groupId: 309}
  - {id: beginners, name: Newbies, groupId: 407}

gamespy:
  titles:
    - {gamename: thps3pc, key: KsE3a2, gameId: 587}
    - {gamename: thps3ps2, key: hD72Kq, gameId: 467}
  # The engine is that of Underground. thug1.yaml explains its limits.
  chat: {withoutCrypt: true, unsafeInNicks: '%\', unsafeInLines: '\', lineLength: 90}
  browsers: {maxLengths: {mapname: 31, gametype: 31}, roomNameLength: 32}

compatibility:
  proof: guessed
  evidence: Only its rooms are known. Where it fetches a message of the day is not.
  needs: "Hosts: an open UDP game and query port. On PS2: a DNS setting."
  services: [list-v1-enctype2, chat]

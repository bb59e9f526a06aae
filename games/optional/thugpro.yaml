# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thugpro
name: THUG Pro

motd: Welcome to THUG Pro.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: thugpro, key: AdLWaZ, gameId: 2987, fixedNick: proskater}
  # These guard the buffers that Underground 2 has. thug2.yaml explains them.
  browsers:
    askHosts: never
    maxLengths: {mapname: 31, gametype: 31, gamemode: 31, hostport: 5}
    ranges: {numplayers: [0, 8], maxplayers: [0, 8], skilllevel: [0, 4], rating_: [0, 3500]}
    backslashCodes: [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9]
    roomNameLength: 32
  chat: {unsafeInNicks: '%\', unsafeInLines: '\', lineLength: 90, nickChanges: false, maxKeyValue: 3500, hideAddresses: true}
  profiles:
    playingLocation: '10thug211:{number}:{number}:{number}:{text}'
    statusLength: 31
    locationLength: 90
    senderLength: 15
    messageLength: 63
    maxBuddies: 30

compatibility:
  proof: guessed
  evidence: Taken to behave as Underground 2, on which it is built.
  needs: Its community's hostnames, in place of GameSpy's, led to Rejoin.
  services: [list-v2, chat, natneg, profiles]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: flatout2pc
name: FlatOut 2

motd: Welcome to FlatOut 2.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: flatout2pc, key: GtGLyx, gameId: 1420}
    - {gamename: flatout2zp, key: GtGLyx, gameId: 2999}

compatibility:
  proof: source-read
  evidence: OpenSpy serves it in this way.
  services: [list-v2, chat, natneg, profiles]

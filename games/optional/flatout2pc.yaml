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
  # OpenSpy guards its hosts against any other message.
  hosts: {onlyNatnegMessages: true}

compatibility:
  proof: source-read
  evidence: Its heartbeat, from UniSpy's tests. Messages to its hosts are limited as OpenSpy limits them.
  services: [list-v2, chat, natneg, profiles]

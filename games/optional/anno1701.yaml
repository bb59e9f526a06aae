# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: anno1701
name: Anno 1701

motd: Welcome to Anno 1701.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: anno1701, key: Xa6zS3, gameId: 1434}

compatibility:
  proof: real-traffic-replayed
  evidence: Its chat, from UniSpy's tests.
  services: [list-v2, chat, natneg, profiles]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: rethawed
name: reTHAWed

motd: Welcome to reTHAWed.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: rethawed, key: 5TqBvc, gameId: 2998}

compatibility:
  proof: guessed
  evidence: Taken to behave as Underground 2.
  needs: Its community's hostnames, in place of GameSpy's, led to Rejoin.
  services: [list-v2, chat, natneg, profiles]

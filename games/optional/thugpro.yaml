# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thugpro
name: THUG Pro

motd: Welcome to THUG Pro.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: thugpro, key: AdLWaZ, gameId: 2987}

compatibility:
  proof: guessed
  evidence: Taken to behave as Underground 2, on which it is built.
  needs: Its community's hostnames, in place of GameSpy's, led to Rejoin.
  services: [list-v2, chat, natneg, profiles]

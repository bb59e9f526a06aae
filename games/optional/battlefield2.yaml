# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: battlefield2
name: Battlefield 2

motd: Welcome to Battlefield 2.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: battlefield2, key: hW6m9a, gameId: 1059}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: PRMasterServer, which serves it, and GameserverLister.
  needs: >-
    Hosts: an open UDP game and query port. Ranks and unlocks need the game's own stats server, which Rejoin is not.
  services: [list-v2, profiles, cd-keys]

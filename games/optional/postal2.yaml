# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: postal2
name: Postal 2

motd: Welcome to Postal 2.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: postal2, key: yw3R9c, gameId: 836}
  hostnames: [master0.gamespy.com]
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: GameserverLister lists it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: vietcong
name: Vietcong

motd: Welcome to Vietcong.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: vietcong, key: bq98mE, gameId: 673}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: GameserverLister lists it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2, cd-keys]

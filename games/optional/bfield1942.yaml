# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: bfield1942
name: Battlefield 1942

motd: Welcome to Battlefield 1942.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: bfield1942, key: HpWx9z, gameId: 541}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: GameserverLister lists it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2, cd-keys]

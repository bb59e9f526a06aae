# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: mohaas
name: "Medal of Honor: Spearhead"

motd: "Welcome to Medal of Honor: Spearhead."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: mohaas, key: h2P1c9, otherKeys: [2vPkJy], gameId: 641}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: OpenMoHAA's source.
  needs: "Hosts: an open UDP game and query port. OpenMoHAA: its master server settings."
  services: [list-v1-enctype2, cd-keys]

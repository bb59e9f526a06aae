# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: mohaab
name: "Medal of Honor: Breakthrough"

motd: "Welcome to Medal of Honor: Breakthrough."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: mohaab, key: y32FDc, gameId: 802}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: OpenMoHAA's source.
  needs: "Hosts: an open UDP game and query port. OpenMoHAA: its master server settings."
  services: [list-v1-enctype2, cd-keys]

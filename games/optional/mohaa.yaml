# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: mohaa
name: "Medal of Honor: Allied Assault"

motd: "Welcome to Medal of Honor: Allied Assault."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: mohaa, key: M5Fdwc, gameId: 492}
  hosts: {public: true}

compatibility:
  proof: real-code-run
  evidence: OpenMoHAA's dedicated server is found by its browser code.
  needs: "Hosts: an open UDP game and query port. OpenMoHAA: its master server settings."
  services: [list-v1-enctype2]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: bcommander
name: "Star Trek: Bridge Commander"

motd: "Welcome to Star Trek: Bridge Commander."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: bcommander, key: Nm3aZ9, gameId: 356}
  hostnames: [stbridgecmnd01.activision.com]
  # For a heartbeat that gives the port 0.
  hosts: {queryPort: 22101}

compatibility:
  proof: guessed
  evidence: Its hostname is from openspy-client, and its port from 333networks' master.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: ut
name: Unreal Tournament

motd: Welcome to Unreal Tournament.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: ut, key: Z5Nfb0, gameId: 35}
  hostnames: [master0.gamespy.com, unreal.epicgames.com]
  # For a heartbeat that gives the port 0.
  hosts: {public: true, queryPort: 7778}

compatibility:
  proof: source-read
  evidence: Its UnrealScript, and 333networks' master.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

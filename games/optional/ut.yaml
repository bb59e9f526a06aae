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

compatibility:
  proof: source-read
  evidence: 333networks' master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

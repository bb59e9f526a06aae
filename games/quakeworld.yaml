# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: quakeworld
name: QuakeWorld

# The game always answers at quakeworld.localhost. List its public names here.
hostnames: []

motd: Welcome to QuakeWorld.

rooms:
  - {id: main, name: Main, maxPlayers: 1000}

# Stock servers that report to the master port are listed in this game. Only one game can have this section.
quakeworld:
  room: main

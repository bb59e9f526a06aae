# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thps4pc
name: Tony Hawk's Pro Skater 4

motd: Welcome to Tony Hawk's Pro Skater 4.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: thps4pc, key: L3C8s9, gameId: 784}
    - {gamename: thps4ps2, key: H2r8W1, gameId: 600}

compatibility:
  proof: guessed
  evidence: OpenSpy knows how its PS2 hosts report. Where it fetches a message of the day is not known.
  needs: "Hosts: an open UDP game and query port. On PS2: a DNS setting."
  services: [list-v1-enctype2, chat]

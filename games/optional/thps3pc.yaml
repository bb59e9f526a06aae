# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thps3pc
name: Tony Hawk's Pro Skater 3

motd: Welcome to Tony Hawk's Pro Skater 3.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: thps3pc, key: KsE3a2, gameId: 587}
    - {gamename: thps3ps2, key: hD72Kq, gameId: 467}

compatibility:
  proof: guessed
  evidence: Only its rooms are known. Where it fetches a message of the day is not.
  needs: "Hosts: an open UDP game and query port. On PS2: a DNS setting."
  services: [list-v1-enctype2, chat]

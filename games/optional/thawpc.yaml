# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thawpc
name: Tony Hawk's American Wasteland

motd: Welcome to Tony Hawk's American Wasteland.

rooms:
  - {id: main, name: Main}
  - {id: beginners, name: Beginners}

gamespy:
  titles:
    - {gamename: thawpc, key: v8la4w, gameId: 1307}

compatibility:
  proof: guessed
  evidence: Taken to behave as Underground 2. Where it fetches a message of the day is not known.
  services: [list-v2, chat, natneg, profiles]

# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: jbnightfire
name: "James Bond 007: Nightfire"

motd: "Welcome to James Bond 007: Nightfire."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: jbnightfire, key: S9j3L2, gameId: 657}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: OpenSpy knows how its list request starts.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1-enctype2]

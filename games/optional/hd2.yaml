# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: hd2
name: Hidden & Dangerous 2

motd: Welcome to Hidden & Dangerous 2.

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: hd2, key: sK8pQ9, otherKeys: [sT3p2k], gameId: 750}
  hosts: {public: true}

compatibility:
  proof: guessed
  evidence: From its age.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v2]

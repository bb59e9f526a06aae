# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: swat4xp1
name: "SWAT 4: The Stetchkov Syndicate"

motd: "Welcome to SWAT 4: The Stetchkov Syndicate."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: swat4xp1, key: tG3j8c, gameId: 1187}
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: swat4master serves it in this way.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v2, cd-keys]

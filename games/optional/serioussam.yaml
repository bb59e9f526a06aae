# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: serioussam
name: "Serious Sam: The First Encounter"

motd: "Welcome to Serious Sam: The First Encounter."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: serioussam, key: AKbna4, gameId: 313}
  # Its hosts may not answer the challenge, so they are listed once they answer a query.
  hosts: {public: true, validates: false}

compatibility:
  proof: source-read
  evidence: The Serious Engine's source.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

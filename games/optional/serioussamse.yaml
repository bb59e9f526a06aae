# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: serioussamse
name: "Serious Sam: The Second Encounter"

motd: "Welcome to Serious Sam: The Second Encounter."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: serioussamse, key: AKbna4, gameId: 534}
  # Its hosts may not answer the challenge, so they are listed once they answer a query.
  hosts: {public: true, validates: false}

compatibility:
  proof: source-read
  evidence: The Serious Engine's source.
  needs: "Hosts: an open UDP game and query port."
  services: [list-v1]

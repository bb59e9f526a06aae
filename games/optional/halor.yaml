# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: halor
name: "Halo: Combat Evolved"

motd: "Welcome to Halo: Combat Evolved."

rooms:
  - {id: main, name: Main}

gamespy:
  titles:
    - {gamename: halor, key: e4Rd9J, gameId: 793}
  hostnames: [s1.master.hosthpc.com, s1.ms01.hosthpc.com, natneg1.hosthpc.com, natneg2.hosthpc.com, hpcup.bungie.net]
  hosts: {public: true}

compatibility:
  proof: source-read
  evidence: The hostnames of patch 1.0.10 are from Chimera.
  services: [list-v2, natneg, cd-keys]

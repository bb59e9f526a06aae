# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: thug2
name: Tony Hawk's Underground 2

# The game always answers at thug2.localhost. List its public names here.
hostnames: []

motd: Welcome back to Tony Hawk's Underground 2 online.

rooms:
  - {id: us-east, name: US East, maxPlayers: 100}
  - {id: us-west, name: US West, maxPlayers: 100}
  - {id: europe, name: Europe, maxPlayers: 100}
  - {id: asia-pacific, name: Asia Pacific, maxPlayers: 100}
  - {id: beginners, name: Beginners, maxPlayers: 100, maxRank: 1}

# In the order of the retail stats screen.
levels:
  - {name: Training, script: load_TR}
  - {name: Boston, script: load_BO}
  - {name: Barcelona, script: load_BA}
  - {name: Berlin, script: load_BE}
  - {name: Australia, script: load_AU}
  - {name: New Orleans, script: load_NO}
  - {name: Skatopia, script: load_ST}
  - {name: Pro Skater, script: load_SE}
  - {name: The Triangle, script: load_SE2}
  - {name: School, script: load_SC}
  - {name: Philly, script: load_PH}
  - {name: Downhill Jam, script: load_DJ}
  - {name: Los Angeles, script: load_LA}
  - {name: Canada, script: load_CA}
  - {name: Airport, script: load_AP}

rating:
  scheme: level-bests
  # The retail game keeps scores in 32 bits.
  maxScore: 2000000000
  ranks: [Newcomer, Beginner, Local, Amateur, Contender, Sponsored, Semi-Pro, Pro, Veteran, Champion, Legend]

limits:
  # As many as the retail game holds.
  friends: 30
  inbox: 20

# The keys are constants inside every copy of the game, not credentials.
gamespy:
  titles:
    - {gamename: thps6ps2, key: 3Rc9Km, gameId: 917}
    - {gamename: thps6pc, key: AdLWaZ, gameId: 1003, productId: 10368, webFolder: thug2pc}
  hostnames: [www.thug2online.com]
  # The game stays offline without this.
  files: [{path: /motd.dat, motd: checksummed-binary}]
  stats:
    # Despite its name, highscore says whether cheats were on.
    snapshot: {level: mapcrc, mode: gametype, cheats: highscore, profile: pid, auth: auth, score: score, combo: combo}
    formats: [personal-stats, top-lists]

compatibility:
  proof: source-read
  evidence: A decompilation of the PC game.
  needs: "On PS2: a DNS setting, and a patch or a replacement for DNAS."
  services: [list-v2, chat, natneg, profiles, stats]

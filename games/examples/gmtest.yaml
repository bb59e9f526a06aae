# The test title of GameSpy's SDK, as an example of adding a game.
# It is not served until you copy it into the games folder.
id: gmtest
name: GameSpy test title

motd: Welcome to the test title.

# A GameSpy game shows these as its groups.
rooms:
  - {id: main, name: Main, maxPlayers: 100}

# The gamename and the key are constants inside the game's program.
# Add a line for each edition whose players should meet.
gamespy:
  titles:
    - {gamename: gmtest, key: HA6zkS}

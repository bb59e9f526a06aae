# Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
id: ccgenerals
name: "Command & Conquer: Generals, and Zero Hour"

motd: "Welcome to Command & Conquer: Generals, and Zero Hour."

# The games look up a room's hostname in their own translations.
rooms:
  - {id: lobby-1, name: Lobby 1, maxPlayers: 500, groupKeys: {hostname: GroupRoom1}}
  - {id: lobby-2, name: Lobby 2, maxPlayers: 500, groupKeys: {hostname: GroupRoom2}}
  - {id: lobby-3, name: Lobby 3, maxPlayers: 500, groupKeys: {hostname: GroupRoom3}}
  - {id: lobby-4, name: Lobby 4, maxPlayers: 500, groupKeys: {hostname: GroupRoom4}}

gamespy:
  titles:
    - {gamename: ccgenerals, key: h5T2f6, gameId: 675, productId: 0}
    - {gamename: ccgenzh, key: D6s9k3, gameId: 823}
  hostnames: [servserv.generals.ea.com]
  # The games stay offline unless they get all of these.
  files:
    # It must have 100 bytes or more, and a server to ping.
    - path: /servserv/*/config.txt
      text: |
        <PingServers>
        servserv.generals.ea.com
        </PingServers>
        <PingDuration>
        reps = 1
        timeout = 1000
        low = 300
        med = 600
        </PingDuration>
    - {path: /servserv/generals/MOTD-*.txt, motd: text}
    - {path: /servserv/GeneralsZH/MOTD-*.txt, motd: text}
    # The lists of patches and map packs, by language and version. There are none.
    - {path: /servserv/*.txt, text: ""}
  hosts: {numplayersIncludesSpectators: true}
  browsers:
    # A tooltip with these is formatted into 2,048 characters.
    maxLengths: {hostname: 255, gamename: 255, mapname: 255, name_: 63}
  chat:
    # A profile's 30 characters, and {0} after a nick that is taken.
    nickLength: 33
    utf8: true
  profiles:
    messageLength: 127

compatibility:
  proof: source-read
  evidence: The games' published source.
  needs: Open UDP ports, as Rejoin lacks the games' own NAT probes. There is no Quick Match.
  services: [list-v2, chat, profiles, stats]

id: arena
name: Arena
hostnames: [arena.example.org]

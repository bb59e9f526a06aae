package dev.rejoin.simulation.bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The game that the simulated players play. */
public final class BenchGame {
    public static final String ID = "bench";
    static final List<String> LEVELS = List.of("park", "school", "airport");
    static final int ROOM_SIZE = 100;
    private static final int ROOMS = 160;

    private BenchGame() {}

    /** Of the player or the server with that index, where so many share a room. */
    static String room(int index, int perRoom) {
        return "room" + index / perRoom;
    }

    public static String yaml() {
        // Players change rooms, so each has seats to spare.
        String rooms = IntStream.range(0, ROOMS)
                .mapToObj(n -> "{id: %s, name: Room %d, maxPlayers: %d}".formatted(room(n, 1), n, 2 * ROOM_SIZE))
                .collect(Collectors.joining(", "));
        String levels = LEVELS.stream()
                .map(level -> "{name: %1$s, script: %1$s}".formatted(level))
                .collect(Collectors.joining(", "));
        return """
                id: %s
                name: Benchmark
                rooms: [%s]
                levels: [%s]
                rating: {scheme: level-bests, ranks: [A, B, C, D, E, F, G, H, I, J, K]}
                quakeworld: {room: room0}
                gamespy: {titles: [{gamename: bench, key: Bench1, gameId: 1}]}
                """.formatted(ID, rooms, levels);
    }
}

package dev.rejoin.simulation.demo;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.StatsFrames;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A retail game's connection to the stats server. */
final class RetailStatsConnection implements AutoCloseable {
    private static final int PUBLIC_READ_ONLY = 2;
    /** Players' answers count only for this. */
    final int number;

    private final Socket socket;
    private final StatsFrames frames = new StatsFrames(1 << 16);

    RetailStatsConnection(RetailPlayer player) throws IOException {
        socket = player.endpoints.connect(WellKnownPort.GAMESPY_STATS);
        try {
            send(new ToStats.Hello(
                    player.title.gamename(),
                    StatsProofs.ofTitle(
                            player.title.key(), next(FromStats.Challenge.class).challenge())));
            number = next(FromStats.Welcome.class).connection();
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    void send(ToStats message) throws IOException {
        socket.getOutputStream().write(message.encode());
    }

    /** The rating and then each level's bests. The game asks for all at once, under one number, and relies on the order. */
    List<String> readPersonalStats(int profile, int levels) throws IOException {
        for (int index = 0; index <= levels; index++) {
            List<String> keys = index == 0 ? List.of("Rating") : List.of("HighScore", "HighCombo");
            send(new ToStats.Read(0, profile, PUBLIC_READ_ONLY, index, keys, 0));
        }
        List<String> slots = new ArrayList<>();
        while (slots.size() <= levels) {
            FromStats.Data answer = next(FromStats.Data.class);
            if (answer.outcome() != FromStats.Data.FOUND) {
                throw new IOException("The stats server refuses to read persistent data.");
            }
            slots.add(answer.data().replace("\0", ""));
        }
        return slots;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private <T> T next(Class<T> type) throws IOException {
        byte[] buffer = new byte[4096];
        Optional<String> message = frames.next();
        while (message.isEmpty()) {
            int count = socket.getInputStream().read(buffer);
            if (count < 0) {
                throw new EOFException("The stats server has closed the connection.");
            }
            frames.add(Arrays.copyOf(buffer, count));
            message = frames.next();
        }
        String text = message.get();
        return FromStats.decode(text)
                .filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new IOException("The stats server answers " + text));
    }
}

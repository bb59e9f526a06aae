package dev.rejoin.simulation.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.contracts.api.Subscription;
import java.time.Duration;
import java.util.List;

/** Players in rooms of 100 talk, and listen on event streams. An operation is one line reaching one player. */
final class ChatLoad {
    private static final String STAMP = "\"text\":\"";
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final int POLLS_FOR_LAST_LINES = 75;

    private final ClientEventLoop loop;
    private final OperationStats stats;
    private final OnlineCrowd crowd;
    private final List<SimulatedClient> players;
    private int spoken;
    private long undelivered;
    private boolean over;

    ChatLoad(ClientEventLoop loop, OperationStats stats, OnlineCrowd crowd) {
        this.loop = loop;
        this.stats = stats;
        this.crowd = crowd;
        this.players = List.copyOf(crowd.players());
    }

    /** Stopping it counts an error if a line has not reached everyone. */
    Subscription start(double deliveriesPerSecond) {
        loop.each(0, players.size(), index -> players.get(index).arrive().thenRun(() -> listen(players.get(index))));
        Subscription talk =
                Loads.paced(loop, deliveriesPerSecond / Math.min(players.size(), BenchGame.ROOM_SIZE), this::say);
        return () -> {
            talk.stop();
            for (int i = 0; i < POLLS_FOR_LAST_LINES && loop.await(() -> completedFuture(undelivered > 0)); i++) {
                loop.waitFor(POLL_INTERVAL);
            }
            loop.run(() -> {
                over = true;
                if (undelivered != 0) {
                    stats.failed(undelivered + " lines did not arrive.");
                }
            });
            loop.each(0, players.size(), index -> crowd.startPolling(players.get(index)));
        };
    }

    private void say(long dueAt) {
        // A prime, so that rooms take turns.
        int index = (int) (spoken++ * 7919L % players.size());
        int firstInRoom = index - index % BenchGame.ROOM_SIZE;
        undelivered += Math.min(BenchGame.ROOM_SIZE, players.size() - firstInRoom);
        String path = "/v1/rooms/" + BenchGame.room(index, BenchGame.ROOM_SIZE) + "/chat";
        stats.countFailure(players.get(index).call("POST", path, "{" + STAMP + dueAt + " Anyone up for a round?\"}"));
    }

    private void listen(SimulatedClient player) {
        StringBuilder unread = new StringBuilder();
        Object unused = player.stream(part -> {
                    String text = unread.append(part.toString(ISO_8859_1)).toString();
                    int whole = text.lastIndexOf('\n') + 1;
                    for (int at = text.indexOf(STAMP); at >= 0 && at < whole; at = text.indexOf(STAMP, at + 1)) {
                        undelivered--;
                        stats.done(Long.parseLong(text, at + STAMP.length(), text.indexOf(' ', at), 10));
                    }
                    unread.delete(0, whole);
                })
                .whenComplete((ended, failure) -> {
                    if (!over) {
                        stats.failed("The stream of player " + player.id() + " ended: " + failure);
                    }
                });
    }
}

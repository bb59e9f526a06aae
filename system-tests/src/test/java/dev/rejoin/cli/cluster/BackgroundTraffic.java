package dev.rejoin.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.platform.time.Threads;
import dev.rejoin.testkit.Reply;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Two friends who use every service without a pause, and note each event that the guest is owed and each that it gets. */
final class BackgroundTraffic implements AutoCloseable {
    static final String GAME = "busy";

    private static final String ROOM = "/v1/rooms/europe";
    private static final Duration PAUSE = Duration.ofMillis(400);

    private final RetryingPlayer host;
    private final RetryingPlayer guest;
    private final RetryingPlayer drifter;
    private final List<String> owed = new CopyOnWriteArrayList<>();
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final Map<String, AtomicInteger> rounds = new ConcurrentHashMap<>();
    private final ScheduledExecutorService writers = Executors.newScheduledThreadPool(6, Threads.named("writer"));
    private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor(Threads.named("reader"));
    private final AtomicInteger setbacks = new AtomicInteger();
    private String server;
    private String cursor;

    BackgroundTraffic(Cluster cluster) {
        host = new RetryingPlayer(cluster, GAME, "Host");
        guest = new RetryingPlayer(cluster, GAME, "Guest");
        drifter = new RetryingPlayer(cluster, GAME, "Drifter");
        host.send("PUT", "/v1/friends/" + guest.id, null).expect(200);
        guest.send("PUT", "/v1/friends/" + host.id, null).expect(200);
        enterRoom(guest);
        enterRoom(host);
        register();
        cursor = guest.send("GET", "/v1/events?wait=0", null)
                .expect(200)
                .get("cursor")
                .asString();
        repeat(reader, "poll", Duration.ofMillis(1), round -> poll());
        repeat(writers, "chat", PAUSE, this::chat);
        repeat(writers, "message", PAUSE, this::message);
        repeat(writers, "match", PAUSE.multipliedBy(2), this::match);
        repeat(writers, "join", PAUSE.multipliedBy(2), this::join);
        repeat(writers, "drift", PAUSE.multipliedBy(2), round -> drift());
        repeat(
                writers,
                "motd",
                PAUSE,
                round -> host.send("GET", "/v1/motd", null).expect(200));
        awaitProgress();
    }

    /** Waits until every kind of work has been begun and finished once more. */
    void awaitProgress() {
        Map<String, Integer> before = new HashMap<>();
        rounds.forEach((kind, count) -> before.put(kind, count.get()));
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !failures.isEmpty()
                        || before.entrySet().stream()
                                .allMatch(kind -> rounds.get(kind.getKey()).get() > kind.getValue() + 1));
        assertThat(failures).isEmpty();
    }

    List<String> errors() {
        return Stream.of(host, guest, drifter)
                .flatMap(player -> player.errors.stream())
                .toList();
    }

    /** The guest's events, each as its type and what tells it from the others. */
    List<String> heard() {
        return heard;
    }

    /** Ends the traffic. Every acknowledged write must be there once, and no login may have ended. */
    void assertNoWriteLostOrDoubled() throws InterruptedException {
        awaitProgress();
        writers.shutdown();
        assertThat(writers.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
        assertThat(failures).isEmpty();
        assertThat(guest.send("GET", "/v1/messages?limit=1000", null).items())
                .extracting(message -> "message " + message.get("text").asString())
                .containsExactlyInAnyOrderElementsOf(ofType(owed, "message"));
        assertThat(host.send("GET", "/v1/stats/" + host.id, null)
                        .expect(200)
                        .get("matches")
                        .asInt())
                .isEqualTo(ofType(owed, "match.finished").size());
        assertThat(host.send("GET", "/v1/matches?limit=1000&profile=" + host.id, null)
                        .items())
                .hasSameSizeAs(ofType(owed, "match.started"));
    }

    /** Ends the traffic. On top of that, every event must have come once, and no room or server been lost. */
    void assertNothingLostOrDoubled() throws InterruptedException {
        assertNoWriteLostOrDoubled();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(heard).containsExactlyInAnyOrderElementsOf(owed));
        assertThat(ofType(heard, "room.chat")).isEqualTo(ofType(owed, "room.chat"));
        assertThat(setbacks).hasValue(0);
    }

    @Override
    public void close() {
        writers.shutdownNow();
        reader.shutdownNow();
        Stream.of(host, guest, drifter).forEach(player -> player.send("DELETE", "/v1/sessions/current", null));
    }

    private void poll() {
        JsonNode batch = guest.send("GET", "/v1/events?after=" + cursor, null).expect(200);
        cursor = batch.get("cursor").asString();
        for (JsonNode event : batch.get("events")) {
            String type = event.get("type").asString();
            switch (type) {
                case "room.chat" -> heard.add(type + " " + event.get("text").asString());
                case "message" ->
                    heard.add(type + " " + event.at("/message/text").asString());
                case "match.started", "match.finished" ->
                    heard.add(type + " " + event.at("/match/id").asString());
                case "join.answered", "nat.candidates" ->
                    heard.add(type + " " + event.get("join").asString());
                case "room.joined", "room.left" ->
                    heard.add(type + " " + event.at("/profile/name").asString());
                case "resync" -> {
                    heard.add(type);
                    enterRoom(guest);
                }
                case "friend.presence", "rank.changed" -> {}
                default -> heard.add(event.toString());
            }
        }
    }

    private void chat(int round) {
        if (stands(host.send("POST", ROOM + "/chat", Map.of("text", "#" + round)), 204)) {
            owed.add("room.chat #" + round);
        } else {
            enterRoom(host);
        }
    }

    private void message(int round) {
        host.create("/v1/messages", Map.of("to", guest.id, "text", "#" + round));
        owed.add("message #" + round);
    }

    private void match(int round) {
        String id = host.create("/v1/matches", Map.of("level", "load_BO", "players", List.of(host.id, guest.id)));
        guest.send("PUT", "/v1/matches/" + id + "/confirmation", null).expect(200);
        host.send(
                        "PUT",
                        "/v1/matches/" + id + "/result",
                        Map.of(
                                "scores",
                                List.of(
                                        Map.of("profile", host.id, "score", round + 2),
                                        Map.of("profile", guest.id, "score", 1))))
                .expect(200);
        owed.addAll(List.of("match.started " + id, "match.finished " + id));
    }

    private void join(int round) {
        if (!stands(host.send("PATCH", "/v1/servers/" + server, Map.of("map", "#" + round)), 200)) {
            register();
        }
        Reply asked = guest.send("POST", "/v1/servers/" + server + "/joins", Map.of());
        if (stands(asked, 202)) {
            String id = asked.json().get("id").asString();
            Reply answered = host.send("PUT", "/v1/joins/" + id + "/answer", Map.of("accept", true));
            owed.add("join.answered " + id);
            // An outage can take longer than a host has to answer.
            if (answered.status() != 409
                    && stands(answered, 204)
                    && stands(
                            host.send(
                                    "PUT",
                                    "/v1/nat/" + id + "/candidates",
                                    Map.of("candidates", List.of("127.0.0.1:5150"))),
                            204)) {
                owed.add("nat.candidates " + id);
            }
        }
    }

    private void drift() {
        enterRoom(drifter);
        drifter.send("DELETE", ROOM + "/members/me", null).expect(204);
        owed.addAll(List.of("room.joined Drifter", "room.left Drifter"));
    }

    private void register() {
        server = host.create("/v1/servers", Map.of("name", "Busy", "port", 5150, "maxPlayers", 8));
    }

    /** False if the seat, the server or the join that a request needs is gone. */
    private boolean stands(Reply reply, int status) {
        if (reply.status() == 403 || reply.status() == 404) {
            setbacks.incrementAndGet();
            return false;
        }
        reply.expect(status);
        return true;
    }

    private void repeat(ScheduledExecutorService threads, String kind, Duration pause, IntConsumer work) {
        AtomicInteger round = rounds.computeIfAbsent(kind, unused -> new AtomicInteger());
        Future<?> unused = threads.scheduleWithFixedDelay(
                () -> {
                    try {
                        work.accept(round.get());
                        round.incrementAndGet();
                    } catch (RuntimeException | AssertionError e) {
                        failures.add(e);
                        throw e;
                    }
                },
                0,
                pause.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private static void enterRoom(RetryingPlayer player) {
        player.send("PUT", ROOM + "/members/me", null).expect(204);
    }

    private static List<String> ofType(List<String> events, String type) {
        return events.stream().filter(event -> event.startsWith(type + " ")).toList();
    }
}

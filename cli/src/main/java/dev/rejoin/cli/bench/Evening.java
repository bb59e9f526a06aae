package dev.rejoin.cli.bench;

import dev.rejoin.platform.time.Running;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A mixed evening. Each player does each thing once in so many seconds, at random moments. */
final class Evening {
    private final Loop loop;
    private final Tally tally;
    private final Crowd crowd;
    private final Population population;
    private final InetSocketAddress gateway;
    private final Plays plays = new Plays();

    /** By player, for those who have changed rooms. */
    private final Map<Integer, String> moved = new HashMap<>();

    private int visitors;

    private record Habit(int seconds, Function<Client, CompletableFuture<?>> deed) {}

    Evening(Loop loop, Tally tally, Crowd crowd, Population population, InetSocketAddress gateway) {
        this.loop = loop;
        this.tally = tally;
        this.crowd = crowd;
        this.population = population;
        this.gateway = gateway;
    }

    Running start() {
        List<Habit> habits = List.of(
                new Habit(30, this::browse),
                new Habit(60, player -> player.read("/v1/friends")),
                new Habit(
                        60,
                        player -> player.read(
                                "/v1/profiles/" + plays.any(crowd.players()).id())),
                new Habit(120, player -> player.read("/v1/profiles/me")),
                new Habit(120, player -> player.read("/v1/rooms")),
                new Habit(120, player -> player.read(Plays.TOP + plays.any(BenchGame.LEVELS))),
                new Habit(
                        120,
                        player -> player.call(
                                "PUT",
                                "/v1/presence",
                                "{\"status\":\"playing\",\"text\":\"Round %d\"}".formatted(plays.below(1000)))),
                new Habit(300, player -> plays.position(player, player.id())),
                new Habit(300, player -> player.read("/v1/stats/" + player.id())),
                new Habit(300, this::say),
                new Habit(600, this::changeRooms),
                new Habit(
                        600,
                        player -> player.call(
                                "POST",
                                "/v1/messages",
                                "{\"to\":%d,\"text\":\"Come and play.\"}".formatted(population.friendOf(player.id())))),
                new Habit(600, player -> crowd.join(player, plays.any(crowd.servers()))),
                new Habit(
                        600,
                        player -> plays.match(
                                player,
                                crowd.players()
                                        .get(player.id() % crowd.players().size()))),
                new Habit(3600, player -> visit()));
        List<Habit> lots = habits.stream()
                .flatMap(habit -> Collections.nCopies(3600 / habit.seconds(), habit).stream())
                .toList();
        crowd.setPlaying(true);
        Running deeds = Loads.paced(loop, crowd.players().size() * lots.size() / 3600.0, dueAt -> {
            Object unused = tally.follow(dueAt, plays.any(lots).deed().apply(plays.any(crowd.players())));
        });
        return Loads.together(List.of(deeds, () -> crowd.setPlaying(false)));
    }

    /** Their room's servers, the first of all, or a search. */
    private CompletableFuture<?> browse(Client player) {
        return player.read(
                switch (plays.below(4)) {
                    case 0 -> Plays.SERVERS;
                    case 1 -> Plays.SERVERS + "&filter=map%3D'" + plays.any(BenchGame.LEVELS) + "'";
                    default -> Plays.SERVERS + "&room=" + roomOf(player);
                });
    }

    private String roomOf(Client player) {
        return moved.getOrDefault(player.id(), BenchGame.room(player.id() - 1, BenchGame.ROOM_SIZE));
    }

    /** A player's requests go in order, so they talk in the room that they last asked for. */
    private CompletableFuture<?> say(Client player) {
        return player.call(
                "POST", "/v1/rooms/" + roomOf(player) + "/chat", "{\"text\":\"Anyone up for a round at the school?\"}");
    }

    private CompletableFuture<?> changeRooms(Client player) {
        String room = BenchGame.room(plays.below(crowd.rooms()), 1);
        moved.put(player.id(), room);
        return Crowd.enter(player, room);
    }

    /** Someone who was offline logs in by password, and out again. */
    private CompletableFuture<?> visit() {
        int id = population.size() - visitors++ % (population.size() / 4);
        return new Client(loop, id, "", gateway)
                .call("POST", "/v1/sessions", Plays.login(id, Population.PASSWORD))
                .thenCompose(login -> new Client(loop, id, Client.field(login, "token"), gateway)
                        .call("DELETE", "/v1/sessions/current", ""));
    }
}

package dev.rejoin.cli.bench;

import dev.rejoin.platform.time.Running;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A mixed evening. Each player does each thing once in so many seconds, at random moments. */
final class Evening {
    private static final int REHEARSED_AT_ONCE = 4;

    /** Each has a connection, and more would only use up the open files. */
    private static final int MAX_UNDER_WAY = 1000;

    private final Loop loop;
    private final Tally tally;
    private final Crowd crowd;
    private final Population population;
    private final InetSocketAddress gateway;
    private final Plays plays = new Plays();

    /** By player, for those who have changed rooms. */
    private final Map<Integer, String> moved = new HashMap<>();

    private int visitors;
    private int underWay;

    private record Habit(int seconds, List<Client> who, Function<Client, CompletableFuture<?>> deed) {
        double perSecond() {
            return (double) who.size() / seconds;
        }
    }

    Evening(Loop loop, Tally tally, Crowd crowd, Population population, InetSocketAddress gateway) {
        this.loop = loop;
        this.tally = tally;
        this.crowd = crowd;
        this.population = population;
        this.gateway = gateway;
    }

    /** The servers' heartbeats join in, at their own rate whatever the pace. */
    Running start(double pace) {
        List<Habit> habits = habits();
        crowd.setPlaying(true);
        Running deeds = Loads.paced(loop, pace * perSecond(habits), dueAt -> {
            if (underWay == MAX_UNDER_WAY) {
                tally.failed("This machine cannot keep up: " + MAX_UNDER_WAY + " deeds are under way.");
            } else {
                underWay++;
                Object unused = tally.follow(dueAt, anyOf(habits)).thenRun(() -> underWay--);
            }
        });
        return Loads.together(List.of(deeds, () -> crowd.setPlaying(false), this::awaitLastDeeds));
    }

    /** Or their errors would count against the next work. Each has a timeout. */
    private void awaitLastDeeds() {
        while (loop.await(() -> CompletableFuture.completedFuture(underWay > 0))) {
            loop.waitFor(Duration.ofMillis(100));
        }
    }

    /** As fast as answers come. At their own pace the rarer deeds would take an hour to be compiled. */
    Running rehearse() {
        List<Habit> habits = habits();
        return Loads.flatOut(loop, tally, REHEARSED_AT_ONCE, lane -> anyOf(habits));
    }

    /** Those who are in no room are in a game, where nobody browses or chats. */
    private List<Habit> habits() {
        List<Client> all = crowd.players();
        List<Client> lobby = crowd.inRooms();
        return List.of(
                new Habit(30, lobby, this::browse),
                new Habit(60, lobby, player -> player.read("/v1/friends")),
                new Habit(
                        60,
                        lobby,
                        player -> player.read("/v1/profiles/" + plays.any(all).id())),
                new Habit(120, lobby, player -> player.read("/v1/profiles/me")),
                new Habit(120, lobby, player -> player.read("/v1/rooms")),
                new Habit(120, lobby, player -> player.read(Plays.TOP + plays.any(BenchGame.LEVELS))),
                new Habit(300, lobby, this::say),
                new Habit(600, lobby, this::changeRooms),
                new Habit(120, all, this::setPresence),
                new Habit(300, all, player -> plays.position(player, player.id())),
                new Habit(300, all, player -> player.read("/v1/stats/" + player.id())),
                new Habit(600, all, this::sendMessage),
                new Habit(600, all, player -> crowd.join(player, plays.any(crowd.servers()))),
                // Each also plays as another's guest, so once in ten minutes.
                new Habit(1200, all, player -> plays.match(player, all.get(player.id() % all.size()))),
                new Habit(3600, all, player -> visit()));
    }

    private static double perSecond(List<Habit> habits) {
        return habits.stream().mapToDouble(Habit::perSecond).sum();
    }

    private CompletableFuture<?> anyOf(List<Habit> habits) {
        double lot = plays.below(perSecond(habits));
        int index = 0;
        while (index < habits.size() - 1 && lot >= habits.get(index).perSecond()) {
            lot -= habits.get(index++).perSecond();
        }
        return habits.get(index).deed().apply(plays.any(habits.get(index).who()));
    }

    private CompletableFuture<?> setPresence(Client player) {
        return player.call(
                "PUT", "/v1/presence", "{\"status\":\"playing\",\"text\":\"Round %d\"}".formatted(plays.below(1000)));
    }

    private CompletableFuture<?> sendMessage(Client player) {
        return player.call(
                "POST",
                "/v1/messages",
                "{\"to\":%d,\"text\":\"Come and play.\"}".formatted(population.friendOf(player.id())));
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

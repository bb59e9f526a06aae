package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Subscription;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A mixed evening. Each player does each thing once in so many seconds, at random moments. */
final class EveningLoad {
    private static final int REHEARSED_AT_ONCE = 4;

    /** Each has a connection, and more would only use up the open files. */
    private static final int MAX_UNDER_WAY = 1000;

    private final ClientEventLoop loop;
    private final OperationStats stats;
    private final OnlineCrowd crowd;
    private final StoredPlayers storedPlayers;
    private final PlayerActions actions = new PlayerActions();

    /** By player, for those who have changed rooms. */
    private final Map<Integer, String> moved = new HashMap<>();

    private int visitors;
    private int underWay;

    private record Activity(
            int seconds, List<SimulatedClient> who, Function<SimulatedClient, CompletableFuture<?>> action) {
        double perSecond() {
            return (double) who.size() / seconds;
        }
    }

    EveningLoad(ClientEventLoop loop, OperationStats stats, OnlineCrowd crowd, StoredPlayers storedPlayers) {
        this.loop = loop;
        this.stats = stats;
        this.crowd = crowd;
        this.storedPlayers = storedPlayers;
    }

    /** The servers' heartbeats join in, at their own rate whatever the pace. */
    Subscription start(double pace) {
        List<Activity> activities = activities();
        crowd.setPlaying(true);
        Subscription load = Loads.paced(loop, pace * perSecond(activities), dueAt -> {
            if (underWay == MAX_UNDER_WAY) {
                stats.failed("This machine cannot keep up: " + MAX_UNDER_WAY + " deeds are under way.");
            } else {
                underWay++;
                Object unused = stats.follow(dueAt, anyOf(activities)).thenRun(() -> underWay--);
            }
        });
        // The last errors must not count against the next work. Each action has a timeout.
        return Loads.together(load, () -> crowd.setPlaying(false), () -> loop.waitWhile(() -> underWay > 0));
    }

    /** As fast as answers come. At their own pace the rarer activities would take an hour to be compiled. */
    Subscription rehearse() {
        List<Activity> activities = activities();
        return Loads.flatOut(loop, stats, REHEARSED_AT_ONCE, lane -> anyOf(activities));
    }

    /** Those who are in no room are in a game, where nobody browses or chats. */
    private List<Activity> activities() {
        List<SimulatedClient> all = crowd.players();
        List<SimulatedClient> lobby = crowd.inRooms();
        return List.of(
                new Activity(30, lobby, this::browse),
                new Activity(60, lobby, player -> player.read("/v1/friends")),
                new Activity(
                        60,
                        lobby,
                        player -> player.read("/v1/profiles/" + actions.any(all).id())),
                new Activity(120, lobby, player -> player.read("/v1/profiles/me")),
                new Activity(120, lobby, player -> player.read("/v1/rooms")),
                new Activity(120, lobby, player -> player.read(PlayerActions.TOP + actions.any(BenchGame.LEVELS))),
                new Activity(300, lobby, this::say),
                new Activity(600, lobby, this::changeRooms),
                new Activity(120, all, this::setPresence),
                new Activity(300, all, player -> actions.position(player, player.id())),
                new Activity(300, all, player -> player.read("/v1/stats/" + player.id())),
                new Activity(600, all, this::sendMessage),
                new Activity(600, all, player -> crowd.join(player, actions.any(crowd.servers()))),
                // Each also plays as another's guest, so once in ten minutes.
                new Activity(1200, all, player -> actions.match(player, all.get(player.id() % all.size()))),
                new Activity(3600, all, player -> crowd.visit(visitors++)));
    }

    private static double perSecond(List<Activity> activities) {
        return activities.stream().mapToDouble(Activity::perSecond).sum();
    }

    private CompletableFuture<?> anyOf(List<Activity> activities) {
        double lot = actions.below(perSecond(activities));
        int index = 0;
        while (index < activities.size() - 1 && lot >= activities.get(index).perSecond()) {
            lot -= activities.get(index++).perSecond();
        }
        Activity chosen = activities.get(index);
        return chosen.action().apply(actions.any(chosen.who()));
    }

    private CompletableFuture<?> setPresence(SimulatedClient player) {
        return player.call(
                "PUT", "/v1/presence", "{\"status\":\"playing\",\"text\":\"Round %d\"}".formatted(actions.below(1000)));
    }

    private CompletableFuture<?> sendMessage(SimulatedClient player) {
        return player.call(
                "POST",
                "/v1/messages",
                "{\"to\":%d,\"text\":\"Come and play.\"}".formatted(storedPlayers.friendOf(player.id())));
    }

    /** Their room's servers, the first of all, or a search. */
    private CompletableFuture<?> browse(SimulatedClient player) {
        return player.read(
                switch (actions.below(4)) {
                    case 0 -> PlayerActions.SERVERS;
                    case 1 -> PlayerActions.SERVERS + "&filter=map%3D'" + actions.any(BenchGame.LEVELS) + "'";
                    default -> PlayerActions.SERVERS + "&room=" + roomOf(player);
                });
    }

    private String roomOf(SimulatedClient player) {
        return moved.getOrDefault(player.id(), BenchGame.room(player.id() - 1, BenchGame.ROOM_SIZE));
    }

    /** A player's requests go in order, so they talk in the room that they last asked for. */
    private CompletableFuture<?> say(SimulatedClient player) {
        return player.call(
                "POST", "/v1/rooms/" + roomOf(player) + "/chat", "{\"text\":\"Anyone up for a round at the school?\"}");
    }

    private CompletableFuture<?> changeRooms(SimulatedClient player) {
        String room = BenchGame.room(actions.below(crowd.rooms()), 1);
        moved.put(player.id(), room);
        return OnlineCrowd.enter(player, room);
    }
}

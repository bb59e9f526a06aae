package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Repairs what a lost backplane or a lost lease leaves behind. Each round renews the lease, writes this replica's users
 * again if they are missing, retries removals that the backplane refused, and tells clients of events that did not arrive.
 *
 * <p>It runs on a timer, as nothing signals that this replica was taken for dead, or that a topic has dropped a message.
 * The same round shows games the new rating of a player who uses the HTTP API.
 */
@Component
class ChatReconciler {
    private static final Duration TIME_TO_REGISTER = Duration.ofMinutes(5);
    /** Closed connections whose records could not be cleared yet. */
    private final Set<ChatConnection> unclearedConnections = ConcurrentHashMap.newKeySet();

    private final ReplicaLeases leases;
    private final ChatRouter router;
    private final ChannelStore channelStore;
    private final JoinPartCommands joinPart;
    private final NickRegistry nicks;
    private final GameCatalogue catalogue;
    private final Clock clock;

    ChatReconciler(
            ReplicaLeases leases,
            ChatRouter router,
            ChannelStore channelStore,
            JoinPartCommands joinPart,
            NickRegistry nicks,
            GameCatalogue catalogue,
            Clock clock) {
        this.leases = leases;
        this.router = router;
        this.channelStore = channelStore;
        this.joinPart = joinPart;
        this.nicks = nicks;
        this.catalogue = catalogue;
        this.clock = clock;
        nicks.onRefresh(game -> reconcile(List.of(game)));
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void reconcile() {
        // Not the games in use: a connection that has no nick yet has written nothing.
        reconcile(router.connections().stream()
                .map(connection -> connection.game.id())
                .distinct()
                .flatMap(id -> catalogue.byId(id).stream())
                .toList());
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void retryUncleared() {
        unclearedConnections.forEach(this::closed);
    }

    @Scheduled(initialDelay = 90, fixedDelay = 90, timeUnit = TimeUnit.SECONDS)
    void ping() {
        router.connections().stream()
                .filter(ChatConnection::registered)
                .forEach(connection -> connection.send(IrcLine.of("PING").saying(IrcLine.SERVER)));
    }

    void closed(ChatConnection connection) {
        router.remove(connection);
        try {
            joinPart.quit(connection);
            unclearedConnections.remove(connection);
        } catch (Refusal backplaneDown) {
            unclearedConnections.add(connection);
        }
    }

    private void reconcile(List<Game> games) {
        games.forEach(game -> router.connections(game.id()).forEach(connection -> checkConnection(game, connection)));
        leases.renew();
        Independently.forEach(games, game -> restore(game, router.users(game)));
    }

    private void checkConnection(Game game, ChatConnection connection) {
        connection.game = game;
        if (game.gamespy().title(connection.gamename).isEmpty()) {
            connection.later(() -> connection.disconnect("This title is no longer served."));
        } else if (!connection.registered() && clock.instant().isAfter(connection.since.plus(TIME_TO_REGISTER))) {
            connection.later(() -> connection.disconnect("No nick was chosen in time."));
        } else if (!connection.stalePlaces.isEmpty() || !connection.staleNicks.isEmpty()) {
            connection.later(() -> joinPart.clearStaleRecords(connection));
        }
    }

    private void restore(Game game, List<ChatConnection> connections) {
        Set<String> held = nicks.keysOf(game, connections.stream().map(ChatConnection::nick))
                .keySet();
        connections.stream()
                .filter(connection -> !held.contains(connection.id))
                .forEach(connection -> connection.later(() -> {
                    if (!nicks.claim(connection, connection.user(), connection.keys)) {
                        connection.disconnect("Someone took your nick while the server was recovering.");
                    }
                }));
        for (LocalChannel localChannel : router.localChannels(game)) {
            List<ChatConnection> unrecorded = JoinPartCommands.roomHasMoved(game, localChannel)
                    ? localChannel.listeners()
                    : channelStore.compare(game, localChannel);
            unrecorded.forEach(connection -> connection.later(() -> joinPart.restore(connection, localChannel)));
        }
    }
}

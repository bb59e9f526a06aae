package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps the records true to the open connections: restores this replica's, and clears those of a replica that has died. */
@Component
class ChatReconciler {
    private static final Duration LEASE = Duration.ofSeconds(30);
    private static final Duration TIME_TO_REGISTER = Duration.ofMinutes(5);

    /** By replica, when it is to be taken for dead. */
    private final GameCatalogue catalogue;

    private final LiveTable<Instant> leases;

    /** Closed connections whose records could not be cleared yet. */
    private final Set<ChatConnection> leavers = ConcurrentHashMap.newKeySet();

    private final ChatRouter chatRouter;
    private final ChannelStore book;
    private final JoinPartCommands partCommands;
    private final NickRegistry nicks;
    private final String replica;
    private final Clock clock;

    ChatReconciler(
            LiveTables tables,
            ChatRouter chatRouter,
            ChannelStore book,
            JoinPartCommands partCommands,
            NickRegistry nicks,
            Replica replica,
            Clock clock,
            GameCatalogue catalogue) {
        this.leases = tables.expiring("gamespy-chat-leases", Instant.class, end -> end);
        this.chatRouter = chatRouter;
        this.book = book;
        this.partCommands = partCommands;
        this.nicks = nicks;
        this.replica = replica.id();
        this.clock = clock;
        leases.watch(LiveTable.Listener.onRefresh(this::mend));
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void mend() {
        Independently.forEach(catalogue.all(), this::mend);
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void removeLeavers() {
        leavers.forEach(this::closed);
    }

    @Scheduled(initialDelay = 90, fixedDelay = 90, timeUnit = TimeUnit.SECONDS)
    void ping() {
        Independently.forEach(
                catalogue.all(),
                game -> chatRouter.chatters(game).stream()
                        .filter(ChatConnection::registered)
                        .forEach(chatConnection ->
                                chatConnection.send(IrcLine.of("PING").saying(IrcLine.SERVER))));
    }

    void closed(ChatConnection chatConnection) {
        chatRouter.remove(chatConnection);
        try {
            partCommands.quit(chatConnection);
            leavers.remove(chatConnection);
        } catch (Refusal backplaneDown) {
            leavers.add(chatConnection);
        }
    }

    private void mend(Game game) {
        List<ChatConnection> chatters = chatRouter.chatters(game);
        chatters.forEach(chatConnection -> review(game, chatConnection));
        if (game.gamespy().titles().isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        Instant lastEnd = leases.put(game, replica, now.plus(LEASE)).before();
        restore(game, chatters.stream().filter(ChatConnection::registered).toList());
        // A replica that has itself been cut off gives the others a round to come back.
        if (lastEnd != null && now.isBefore(lastEnd)) {
            for (LiveTable.Entry<Instant> dead : leases.due(game, now)) {
                nicks.evict(game, dead.key());
                book.evict(game, dead.key());
                leases.removeIfUnchanged(game, dead);
            }
        }
    }

    private void review(Game game, ChatConnection chatConnection) {
        chatConnection.game = game;
        if (game.gamespy().title(chatConnection.gamename).isEmpty()) {
            chatConnection.later(() -> chatConnection.dismiss("This title is no longer served."));
        } else if (!chatConnection.registered()
                && clock.instant().isAfter(chatConnection.since.plus(TIME_TO_REGISTER))) {
            chatConnection.later(() -> chatConnection.dismiss("No nick was chosen in time."));
        } else if (!chatConnection.loosePlaces.isEmpty() || !chatConnection.looseNicks.isEmpty()) {
            chatConnection.later(() -> partCommands.tidy(chatConnection));
        }
    }

    private void restore(Game game, List<ChatConnection> chatters) {
        Map<String, NickRegistry.Holder> held =
                nicks.findAll(game, chatters.stream().map(ChatConnection::nick));
        chatters.stream()
                .filter(chatConnection -> !held.containsKey(chatConnection.id))
                .forEach(chatConnection -> chatConnection.later(() -> {
                    if (!nicks.claim(chatConnection, chatConnection.user(), chatConnection.keys)) {
                        chatConnection.dismiss("Someone took your nick while the server was recovering.");
                    }
                }));
        for (LocalChannel localChannel : chatRouter.audiences(game)) {
            List<ChatConnection> astray = JoinPartCommands.roomHasMoved(game, localChannel)
                    ? localChannel.listeners()
                    : book.compare(game, localChannel);
            astray.forEach(
                    chatConnection -> chatConnection.later(() -> partCommands.restore(chatConnection, localChannel)));
        }
    }
}

package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Repairs what a dead replica or a lost backplane leaves behind. Each round clears the users of dead replicas, writes this
 * replica's users again if they are missing, retries removals that the backplane refused, and tells clients of events that
 * did not arrive.
 *
 * <p>It runs on a timer, as nothing signals that a replica has died, that this one was taken for dead, or that a topic has
 * dropped a message. The same round shows games the new rating of a player who uses the HTTP API.
 */
@Component
class ChatReconciler {
    private static final Duration TIME_TO_REGISTER = Duration.ofMinutes(5);
    /** Closed connections whose records could not be cleared yet. */
    private final Set<ChatConnection> leavers = ConcurrentHashMap.newKeySet();

    private final ReplicaLeases leases;
    private final ChatRouter chatRouter;
    private final ChannelStore book;
    private final JoinPartCommands partCommands;
    private final NickRegistry nicks;
    private final GameCatalogue catalogue;
    private final Clock clock;

    ChatReconciler(ReplicaLeases leases, ChatRouter chatRouter, ChannelStore book, JoinPartCommands partCommands, NickRegistry nicks, GameCatalogue catalogue, Clock clock) {
        this.leases = leases;
        this.chatRouter = chatRouter;
        this.book = book;
        this.partCommands = partCommands;
        this.nicks = nicks;
        this.catalogue = catalogue;
        this.clock = clock;
        leases.onRefresh(this::mend);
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
        if (!game.gamespy().titles().isEmpty()) {
            leases.renewAndEvictDead(game);
            restore(game, chatters.stream().filter(ChatConnection::registered).toList());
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

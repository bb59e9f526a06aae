package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.Replica;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Keeps the records true to the open connections: restores this replica's, and clears those of a replica that has died. */
@Component
class Upkeep {
    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final Duration LEASE = Duration.ofSeconds(30);
    private static final Duration PING_PERIOD = Duration.ofSeconds(90);
    private static final Duration TIME_TO_REGISTER = Duration.ofMinutes(5);

    /** By replica, when it is to be taken for dead. */
    private final LiveTable<Instant> leases;

    /** Closed connections whose records could not be cleared yet. */
    private final Set<Chatter> leavers = ConcurrentHashMap.newKeySet();

    private final Switchboard switchboard;
    private final ChannelBook book;
    private final Membership membership;
    private final Nicks nicks;
    private final String replica;
    private final Clock clock;

    Upkeep(
            LiveTables tables,
            Switchboard switchboard,
            ChannelBook book,
            Membership membership,
            Nicks nicks,
            Replica replica,
            Clock clock,
            Jobs jobs,
            GameCatalogue catalogue) {
        this.leases = tables.expiring("gamespy-chat-leases", Instant.class, end -> end);
        this.switchboard = switchboard;
        this.book = book;
        this.membership = membership;
        this.nicks = nicks;
        this.replica = replica.id();
        this.clock = clock;
        leases.watch(LiveTable.Listener.onRefresh(this::mend));
        jobs.everyFor("gamespy-chat", PERIOD, catalogue::all, this::mend);
        jobs.every("gamespy-chat-leavers", PERIOD, () -> leavers.forEach(this::closed));
        jobs.everyFor(
                "gamespy-chat-pings",
                PING_PERIOD,
                catalogue::all,
                game -> switchboard.chatters(game).stream()
                        .filter(Chatter::registered)
                        .forEach(chatter -> chatter.send(IrcLine.of("PING").saying(IrcLine.SERVER))));
    }

    void closed(Chatter chatter) {
        switchboard.remove(chatter);
        try {
            membership.quit(chatter);
            leavers.remove(chatter);
        } catch (Refusal backplaneDown) {
            leavers.add(chatter);
        }
    }

    private void mend(Game game) {
        List<Chatter> chatters = switchboard.chatters(game);
        chatters.forEach(chatter -> review(game, chatter));
        if (game.gamespy().titles().isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        Instant lastEnd = leases.put(game, replica, now.plus(LEASE)).before();
        restore(game, chatters.stream().filter(Chatter::registered).toList());
        // A replica that has itself been cut off gives the others a round to come back.
        if (lastEnd != null && now.isBefore(lastEnd)) {
            for (LiveTable.Entry<Instant> dead : leases.due(game, now)) {
                nicks.evict(game, dead.key());
                book.evict(game, dead.key());
                leases.removeIfUnchanged(game, dead);
            }
        }
    }

    private void review(Game game, Chatter chatter) {
        chatter.game = game;
        if (game.gamespy().title(chatter.gamename).isEmpty()) {
            chatter.later(() -> chatter.dismiss("This title is no longer served."));
        } else if (!chatter.registered() && clock.instant().isAfter(chatter.since.plus(TIME_TO_REGISTER))) {
            chatter.later(() -> chatter.dismiss("No nick was chosen in time."));
        } else if (!chatter.loosePlaces.isEmpty() || !chatter.looseNicks.isEmpty()) {
            chatter.later(() -> membership.tidy(chatter));
        }
    }

    private void restore(Game game, List<Chatter> chatters) {
        Map<String, Nicks.Holder> held = nicks.findAll(game, chatters.stream().map(Chatter::nick));
        chatters.stream()
                .filter(chatter -> !held.containsKey(chatter.id))
                .forEach(chatter -> chatter.later(() -> {
                    if (!nicks.claim(chatter, chatter.user(), chatter.keys)) {
                        chatter.dismiss("Someone took your nick while the server was recovering.");
                    }
                }));
        for (Audience audience : switchboard.audiences(game)) {
            List<Chatter> astray =
                    Membership.roomHasMoved(game, audience) ? audience.listeners() : book.compare(game, audience);
            astray.forEach(chatter -> chatter.later(() -> membership.restore(chatter, audience)));
        }
    }
}

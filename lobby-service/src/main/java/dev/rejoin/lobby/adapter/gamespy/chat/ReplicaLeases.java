package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.Replica;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Each replica renews a lease. The users of one whose lease runs out are put out of chat, as their connections have died with it. */
@Component
class ReplicaLeases {
    private static final Duration LEASE = Duration.ofSeconds(30);
    /** By replica, when it is to be taken for dead. */
    private final LiveTable<Instant> leases;

    private final NickRegistry nicks;
    private final ChannelStore channelStore;
    private final Replica replica;
    private final Clock clock;

    ReplicaLeases(LiveTables tables, NickRegistry nicks, ChannelStore channelStore, Replica replica, Clock clock) {
        this.leases = tables.expiring("gamespy-chat-leases", Instant.class, end -> end);
        this.nicks = nicks;
        this.channelStore = channelStore;
        this.replica = replica;
        this.clock = clock;
    }

    /** As {@link LiveTable.Listener#refresh}. */
    void onRefresh(Consumer<Game> listener) {
        leases.watch(LiveTable.Listener.onRefresh(listener));
    }

    void renewAndEvictDead(Game game) {
        Instant now = clock.instant();
        Instant lastEnd = leases.put(game, replica.id(), now.plus(LEASE)).before();
        // A replica that has itself been cut off gives the others a round to come back.
        if (lastEnd != null && now.isBefore(lastEnd)) {
            for (LiveTable.Entry<Instant> dead : leases.due(game, now)) {
                nicks.evict(game, dead.key());
                channelStore.evict(game, dead.key());
                leases.removeIfUnchanged(game, dead);
            }
        }
    }
}

package dev.rejoin.match.persist;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.player.PlayerTable;
import java.net.InetAddress;
import java.time.Clock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Changes a slot within its player's quotas. */
@Component
class SlotWriter {
    private final SlotTable slots;
    private final CdKeyPlayers cdKeyPlayers;
    private final PlayerTable players;
    private final StoragePolicy policy;
    private final Clock clock;

    SlotWriter(SlotTable slots, CdKeyPlayers cdKeyPlayers, PlayerTable players, StoragePolicy policy, Clock clock) {
        this.slots = slots;
        this.cdKeyPlayers = cdKeyPlayers;
        this.players = players;
        this.policy = policy;
        this.clock = clock;
    }

    /**
     * Inside a write. It gives the time of the change.
     *
     * @param from null for an admin
     */
    long store(Game game, SlotKey slot, @Nullable InetAddress from, UnaryOperator<String> change) {
        boolean byCdKey = CdKeyPlayers.includes(slot.player());
        if (byCdKey) {
            cdKeyPlayers.lock(slot.player());
        } else {
            players.lock(slot.player());
        }
        SlotContent old = slots.get(slot);
        String data = change.apply(old.data());
        Usage before = usageOf(old.data());
        Usage after = usageOf(data);
        Usage owned = slots.usageOf(slot.player());
        policy.requireQuota(game, StoragePolicy.Store.SLOTS, owned, before, after);
        if (byCdKey) {
            cdKeyPlayers.recordUsage(game, slot.player(), owned.replacing(before, after));
        } else {
            policy.admitGrowth(game, StoragePolicy.Store.SLOTS, from, before, after, slots::addToTotal);
        }
        long modified = Math.max(clock.instant().getEpochSecond(), old.modified() + 1);
        slots.put(slot, new SlotContent(data, modified));
        return modified;
    }

    private static Usage usageOf(String data) {
        return data.isEmpty() ? Usage.NONE : Usage.ofOne(data.length());
    }
}

package dev.rejoin.match.persist;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Changes a slot within its player's quotas. */
@Component
class SlotWriter {
    private final SlotTable slots;
    private final CdKeyPlayers cdKeyPlayers;
    private final Limits limits;
    private final Clock clock;

    SlotWriter(SlotTable slots, CdKeyPlayers cdKeyPlayers, Limits limits, Clock clock) {
        this.slots = slots;
        this.cdKeyPlayers = cdKeyPlayers;
        this.limits = limits;
        this.clock = clock;
    }

    /** Inside a write. It gives the time of the change. */
    long store(SlotKey slot, UnaryOperator<String> change) {
        boolean byCdKey = CdKeyPlayers.includes(slot.player());
        if (!(byCdKey ? cdKeyPlayers.lock(slot.player()) : slots.lock(slot.player()))) {
            throw PlayerLookup.unknown(slot.player());
        }
        SlotContent old = slots.get(slot);
        String data = change.apply(old.data());
        SlotTable.Usage usage = slots.usageBeside(slot).with(data);
        if (!data.isEmpty()) {
            requireWithin(Limit.PERSISTENT_SLOT_BYTES, data.length());
            requireWithin(Limit.PERSISTENT_SLOTS, usage.slots());
            requireWithin(Limit.PERSISTENT_TOTAL_BYTES, usage.bytes());
        }
        if (byCdKey) {
            cdKeyPlayers.recordUsage(slot.player(), usage);
        }
        long modified = Math.max(clock.instant().getEpochSecond(), old.modified() + 1);
        slots.put(slot, new SlotContent(data, modified));
        return modified;
    }

    private void requireWithin(Limit limit, long amount) {
        if (amount > limits.of(limit)) {
            throw Refusal.full(
                    "%s is %d, and this needs %d.".formatted(Limits.setting(limit), limits.of(limit), amount));
        }
    }
}

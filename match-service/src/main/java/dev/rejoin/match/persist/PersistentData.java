package dev.rejoin.match.persist;

import dev.rejoin.match.player.Players;
import dev.rejoin.match.rating.PlayerStats;
import dev.rejoin.platform.db.Audit;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.stats.FromStats;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Service;

/** Who may read and write which slot, and how much. */
@Service
public class PersistentData {
    private final GameDatabase database;
    private final Slots slots;
    private final Players players;
    private final PlayerStats stats;
    private final Audit audit;
    private final Limits limits;
    private final Clock clock;

    record Details(int type, int index, int bytes) {}

    PersistentData(
            GameDatabase database,
            Slots slots,
            Players players,
            PlayerStats stats,
            Audit audit,
            Limits limits,
            Clock clock) {
        this.database = database;
        this.slots = slots;
        this.players = players;
        this.stats = stats;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    /**
     * Empty if the slot has not changed since the given time.
     *
     * @param isOwner whether the reader has proved to be the slot's player
     */
    public Optional<Content> read(Game game, Slot slot, List<String> keys, long since, BooleanSupplier isOwner) {
        if (PersonalStats.fills(game, slot)) {
            return Optional.of(new Content(
                    PersonalStats.text(stats.of(game, slot.player()), slot.index()),
                    clock.instant().getEpochSecond()));
        }
        if (!slot.isPublic() && !isOwner.getAsBoolean()) {
            throw Refusal.forbidden("Only its owner may read private data.");
        }
        Content content = database.read(game, () -> slots.get(slot));
        if (content.equals(Content.NONE)) {
            requireKnown(game, slot.player());
            return Optional.of(content);
        }
        return content.modified() <= since ? Optional.empty() : Optional.of(content.only(keys));
    }

    /** For the slot's player. It gives the time of the change. */
    public long write(Game game, Slot slot, String data, boolean merge) {
        if (!slot.isWritable()) {
            throw Refusal.forbidden("Only an admin may write read-only data.");
        }
        requireKnown(game, slot.player());
        return database.write(game, () -> store(slot, data, merge));
    }

    void writeAsAdmin(Game game, Slot slot, String data) {
        if (PersonalStats.fills(game, slot)) {
            throw Refusal.conflict("This slot shows the player's stats, by the format personal-stats.");
        }
        requireKnown(game, slot.player());
        database.change(game, () -> {
            store(slot, data, false);
            audit.record(
                    game,
                    "persistent",
                    "profile:" + slot.player(),
                    new Details(slot.type(), slot.index(), data.length()));
        });
    }

    List<Slots.Stored> of(Game game, int player) {
        requireKnown(game, player);
        return database.read(game, () -> slots.of(player));
    }

    private long store(Slot slot, String given, boolean merge) {
        if (!slots.lock(slot.player())) {
            throw Players.unknown(slot.player());
        }
        Content old = slots.get(slot);
        String data = merge ? old.mergedWith(given) : given;
        if (!data.isEmpty()) {
            Slots.Usage others = slots.usageBeside(slot);
            requireWithin(Limit.PERSISTENT_SLOT_BYTES, data.length());
            requireWithin(Limit.PERSISTENT_SLOTS, others.slots() + 1L);
            requireWithin(Limit.PERSISTENT_TOTAL_BYTES, others.bytes() + data.length());
        }
        if (!FromStats.Data.canCarry(data)) {
            throw Refusal.invalid("This data would end the message that carries it.");
        }
        long modified = Math.max(clock.instant().getEpochSecond(), old.modified() + 1);
        slots.put(slot, new Content(data, modified));
        return modified;
    }

    private void requireWithin(Limit limit, long amount) {
        if (amount > limits.of(limit)) {
            throw Refusal.full(
                    "%s is %d, and this needs %d.".formatted(Limits.setting(limit), limits.of(limit), amount));
        }
    }

    private void requireKnown(Game game, int player) {
        if (players.find(game, List.of(player)).isEmpty()) {
            throw Players.unknown(player);
        }
    }
}

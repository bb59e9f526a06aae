package dev.rejoin.match.persist;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.match.rating.PlayerStats;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Service;

/** Who may read and write which slot. */
@Service
public class PersistentData {
    private final GameDatabase database;
    private final SlotTable slots;
    private final PlayerLookup players;
    private final PlayerStats stats;
    private final AuditRecorder audit;
    private final SlotWriter writer;
    private final Clock clock;

    record Details(int type, int index, int bytes) {}

    PersistentData(
            GameDatabase database,
            SlotTable slots,
            PlayerLookup players,
            PlayerStats stats,
            AuditRecorder audit,
            SlotWriter writer,
            Clock clock) {
        this.database = database;
        this.slots = slots;
        this.players = players;
        this.stats = stats;
        this.audit = audit;
        this.writer = writer;
        this.clock = clock;
    }

    /**
     * Empty if the slot has not changed since the given time. An unknown player has empty slots, as a game reads its
     * own at once, before the copy of a new profile may have come.
     *
     * @param isOwner whether the reader has proved to be the slot's player
     */
    public Optional<SlotContent> read(Game game, SlotKey slot, List<String> keys, long since, BooleanSupplier isOwner) {
        if (PersonalStats.fills(game, slot)) {
            return Optional.of(new SlotContent(
                    PersonalStats.text(stats.ofAnyId(game, slot.player()), slot.index()),
                    clock.instant().getEpochSecond()));
        }
        if (!slot.isPublic() && !isOwner.getAsBoolean()) {
            throw Refusal.forbidden("Only its owner may read private data.");
        }
        SlotContent content = database.read(game, () -> slots.get(slot));
        if (content.equals(SlotContent.NONE)) {
            return Optional.of(content);
        }
        return content.modified() <= since ? Optional.empty() : Optional.of(content.only(keys));
    }

    /** For the slot's player. It gives the time of the change. */
    public long write(Game game, SlotKey slot, String data, boolean merge) {
        if (!slot.isWritable()) {
            throw Refusal.forbidden("Only an admin may write read-only data.");
        }
        requireKnown(game, slot.player());
        return database.write(game, () -> writer.store(slot, data, merge));
    }

    public void writeAsAdmin(Game game, SlotKey slot, String data) {
        if (PersonalStats.fills(game, slot)) {
            throw Refusal.conflict("This slot shows the player's stats, by the format personal-stats.");
        }
        requireKnown(game, slot.player());
        database.change(game, () -> {
            writer.store(slot, data, false);
            audit.record(
                    game,
                    "persistent",
                    "profile:" + slot.player(),
                    new Details(slot.type(), slot.index(), data.length()));
        });
    }

    public List<SlotTable.Stored> of(Game game, int player) {
        requireKnown(game, player);
        return database.read(game, () -> slots.of(player));
    }

    private void requireKnown(Game game, int player) {
        if (!CdKeyPlayers.includes(player)
                && players.find(game, List.of(player)).isEmpty()) {
            throw PlayerLookup.unknown(player);
        }
    }
}

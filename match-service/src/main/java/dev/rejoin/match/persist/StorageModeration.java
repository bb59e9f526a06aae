package dev.rejoin.match.persist;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What the operator may do with stored items, and a role holder with the public ones. */
@Service
public class StorageModeration {
    private final GameDatabase database;
    private final ItemTable items;
    private final PlayerTable players;
    private final AuditRecorder audit;
    private final Limits limits;

    public record Holder(PlayerRef profile, int items, long bytes) {}

    /** @param key null if all of the player's items were meant */
    public record Deleted(@Nullable String key, int items, long bytes) {}

    record Details(@JsonUnwrapped Deleted deleted, @Nullable String reason) {}

    record Place(long bytes, int player) {}

    StorageModeration(GameDatabase database, ItemTable items, PlayerTable players, AuditRecorder audit, Limits limits) {
        this.database = database;
        this.items = items;
        this.players = players;
        this.audit = audit;
        this.limits = limits;
    }

    /** Those with the most bytes first. */
    public Page<Holder> holders(Game game, Paging paging) {
        Place last = Objects.requireNonNullElse(paging.place(Place.class), new Place(Long.MAX_VALUE, 0));
        return paging.page(
                database.read(game, () -> items.holders(last.bytes(), last.player(), paging.rowsToFetch())),
                holder -> new Place(holder.bytes(), holder.profile().id()));
    }

    public Page<StoredItem> itemsOf(Actor actor, int player, Paging paging) {
        return database.read(actor.game(), () -> {
            if (players.find(List.of(player)).isEmpty()) {
                throw PlayerLookup.unknown(player);
            }
            return paging.slice(
                    items.of(player).stream()
                            .filter(item -> maySee(actor, item))
                            .toList(),
                    String.class,
                    StoredItem::key);
        });
    }

    /** Deletes one item, or without a key all of the player's, which is for the operator alone. */
    public Deleted delete(Actor actor, int player, @Nullable String key, @Nullable String reason) {
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        if (!actor.isOperator()) {
            InputChecks.required("key", key);
        }
        actor.requireMayActOn(player);
        ItemKey named = key == null ? null : new ItemKey(player, key);
        return database.write(actor.game(), () -> {
            players.lock(player);
            if (named != null
                    && items.find(named).filter(item -> maySee(actor, item)).isEmpty()) {
                throw named.notFound();
            }
            Usage freed = items.delete(player, key);
            Deleted deleted = new Deleted(key, freed.count(), freed.bytes());
            audit.record(actor, "delete-storage", "profile:" + player, new Details(deleted, reason));
            return deleted;
        });
    }

    private static boolean maySee(Actor actor, StoredItem item) {
        return item.isPublic() || actor.isOperator();
    }
}

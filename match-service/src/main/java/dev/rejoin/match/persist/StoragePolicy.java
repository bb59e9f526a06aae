package dev.rejoin.match.persist;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who may read and write what a player has stored, and how much, over any protocol. */
@Component
class StoragePolicy {
    private final Limits limits;
    private final RateLimiter limiter;
    private final Sanctions sanctions;
    private final GameCatalogue catalogue;
    private final GameMeters meters;

    /** The two have limits of their own, so that neither can crowd out the other. */
    record Store(
            int overhead, Limit size, Limit count, Limit total, Limit perGame, Limit perImportedGame, Rate writes) {
        static final Store ITEMS = new Store(
                ItemTable.OVERHEAD,
                Limit.STORAGE_ITEM_BYTES,
                Limit.STORAGE_ITEMS_PER_ACCOUNT,
                Limit.STORAGE_BYTES_PER_ACCOUNT,
                Limit.STORAGE_MEGABYTES_PER_GAME,
                Limit.STORAGE_MEGABYTES_PER_IMPORTED_GAME,
                Rate.STORAGE_WRITES_PER_ACCOUNT);
        static final Store SLOTS = new Store(
                SlotTable.OVERHEAD,
                Limit.PERSISTENT_SLOT_BYTES,
                Limit.PERSISTENT_SLOTS,
                Limit.PERSISTENT_TOTAL_BYTES,
                Limit.PERSISTENT_MEGABYTES_PER_GAME,
                Limit.PERSISTENT_MEGABYTES_PER_GAME,
                Rate.PERSISTENT_WRITES_PER_ACCOUNT);
    }

    StoragePolicy(Limits limits, RateLimiter limiter, Sanctions sanctions, GameCatalogue catalogue, GameMeters meters) {
        this.limits = limits;
        this.limiter = limiter;
        this.sanctions = sanctions;
        this.catalogue = catalogue;
        this.meters = meters;
    }

    /** The owner reads everything, and anyone what is published. */
    boolean mayRead(boolean published, BooleanSupplier isOwner) {
        return published || isOwner.getAsBoolean();
    }

    /**
     * Whether others get what an account has made public, which may hold any words or pictures. A mute leaves slots
     * alone: the player's own game may read them before it authenticates, and would then write over what it did not get.
     */
    boolean publishes(Game game, Store store, long accountId) {
        return sanctions.banOf(game, accountId).isEmpty()
                && (store.equals(Store.SLOTS)
                        || sanctions.muteOf(game, accountId).isEmpty());
    }

    /**
     * Only the owner writes, and at a limited rate.
     *
     * @param owner whom the write counts against, or empty if the writer is someone else
     */
    void admitWrite(Store store, Optional<String> owner, InetAddress from) {
        limiter.take(
                store.writes,
                owner.orElseThrow(() -> Refusal.forbidden("Only its owner may change stored data.")),
                from);
    }

    /** Accounts are free, so their quotas alone would not bound an address. One write may go into debt. */
    void admitBytes(Rate rate, InetAddress from, int bytes) {
        if (bytes > 0) {
            limiter.take(rate, from);
            limiter.charge(rate, from, bytes);
        }
    }

    /** Checks that one item or slot may take the place of another, given all that its owner has. */
    void requireQuota(Game game, Store store, Usage owned, Usage old, Usage next) {
        Usage after = owned.replacing(old, next);
        requireWithin(game, store.size, old.bytes(), next.bytes());
        requireWithin(game, store.count, owned.count(), after.count());
        requireWithin(game, store.total, owned.bytes(), after.bytes());
    }

    /**
     * Counts a change of size, and holds a growth to the game's ceiling and the address's rate.
     *
     * @param from null for an admin
     * @param addToTotal gives the game's new total
     */
    void admitGrowth(
            Game game, Store store, @Nullable InetAddress from, Usage old, Usage next, LongUnaryOperator addToTotal) {
        long growth = next.withOverhead(store.overhead) - old.withOverhead(store.overhead);
        if (growth == 0) {
            return;
        }
        long total = addToTotal.applyAsLong(growth);
        Limit ceiling = catalogue.isImported(game) ? store.perImportedGame : store.perGame;
        if (growth > 0 && total > (long) limits.of(ceiling) << 20) {
            throw full(game, ceiling, "the game's storage is full");
        }
        if (from != null) {
            // Counted before the commit, so that concurrent writes cannot all pass. A second run counts twice.
            admitBytes(Rate.STORAGE_GROWTH_BYTES_PER_ADDRESS, from, (int) growth);
        }
    }

    /** What does not grow is let through, so a lowered limit stops nobody from saving again or making room. */
    void requireWithin(Game game, Limit limit, long before, long after) {
        if (after > before && after > limits.of(limit)) {
            throw full(game, limit, "this needs " + after);
        }
    }

    private Refusal full(Game game, Limit limit, String cause) {
        String setting = Limits.setting(limit);
        meters.counter("rejoin.storage.full", game.id(), "limit", setting).increment();
        return Refusal.full("%s is %d, and %s.".formatted(setting, limits.of(limit), cause));
    }
}

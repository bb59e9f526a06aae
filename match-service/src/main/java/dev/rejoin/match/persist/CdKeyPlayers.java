package dev.rejoin.match.persist;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The players who have a CD key in place of an account. Anyone can invent one, so their number and their data are bounded. */
@Service
public class CdKeyPlayers {
    private static final int FIRST_ID = 2_000_000_000;

    private final GameDatabase database;
    private final JdbcClient sql;
    private final Limits limits;
    private final RateLimiter limiter;
    private final StoragePolicy policy;

    /** @param hash the key's MD5 */
    public record CdKey(String nick, String hash) {}

    CdKeyPlayers(GameDatabase database, JdbcClient sql, Limits limits, RateLimiter limiter, StoragePolicy policy) {
        this.database = database;
        this.sql = sql;
        this.limits = limits;
        this.limiter = limiter;
        this.policy = policy;
    }

    /** Whether an id is one of theirs, and so no profile's. */
    static boolean includes(int id) {
        return id >= FIRST_ID;
    }

    public Optional<Integer> find(Game game, CdKey key) {
        return isWellFormed(key) ? database.read(game, () -> idOf(key)) : Optional.empty();
    }

    public int findOrAdd(Game game, CdKey key, InetAddress from) {
        if (!isWellFormed(key)) {
            throw Refusal.invalid("A CD key's hash has 32 hex digits.");
        }
        return find(game, key).orElseGet(() -> {
            limiter.take(Rate.CD_KEY_PLAYERS_PER_ADDRESS, from);
            return database.write(game, () -> {
                database.markAsFrom(from);
                return add(key);
            });
        });
    }

    /** Inside a write: makes a player's writes take turns. Refuses if there is no such player. */
    void lock(int id) {
        boolean gone = sql.sql("SELECT id FROM match.cd_key_player WHERE id = ? FOR NO KEY UPDATE")
                .param(id)
                .query()
                .listOfRows()
                .isEmpty();
        if (gone) {
            throw PlayerLookup.unknown(id);
        }
    }

    /** Inside a write that holds the player's lock. Writes at one moment may pass the limit by a slot each. */
    void recordUsage(Game game, int id, Usage usage) {
        long bytes = usage.withOverhead(SlotTable.OVERHEAD);
        long growth = bytes - number("SELECT bytes FROM match.cd_key_player WHERE id = ?", id);
        if (growth > 0) {
            long total = number("SELECT sum(bytes) FROM match.cd_key_player");
            policy.requireWithin(game, Limit.CD_KEY_DATA_BYTES, total, total + growth);
        }
        sql.sql("UPDATE match.cd_key_player SET bytes = ? WHERE id = ?")
                .params(bytes, id)
                .update();
    }

    /** At the limit, the oldest player who has stored nothing makes room. They lose only their id. */
    private int add(CdKey key) {
        int most = limits.of(Limit.CD_KEY_PLAYERS);
        if (number("SELECT count(*) FROM match.cd_key_player") >= most
                && sql.sql("""
                        DELETE FROM match.cd_key_player WHERE id = (
                            SELECT id FROM match.cd_key_player WHERE bytes = 0 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
                        """).update() == 0) {
            throw Refusal.full("%s is %d, and is reached.".formatted(Limits.setting(Limit.CD_KEY_PLAYERS), most));
        }
        return sql.sql("""
                        INSERT INTO match.cd_key_player (fingerprint) VALUES (?)
                        ON CONFLICT (fingerprint) DO UPDATE SET fingerprint = excluded.fingerprint RETURNING id
                        """).param(fingerprint(key)).query(Integer.class).single();
    }

    private Optional<Integer> idOf(CdKey key) {
        return sql.sql("SELECT id FROM match.cd_key_player WHERE fingerprint = ?")
                .param(fingerprint(key))
                .query(Integer.class)
                .optional();
    }

    private long number(String query, Object... parameters) {
        return sql.sql(query).params(parameters).query(Long.class).single();
    }

    private static boolean isWellFormed(CdKey key) {
        return key.hash().matches("[0-9a-fA-F]{32}");
    }

    private static String fingerprint(CdKey key) {
        return Ids.hashOf((key.hash() + key.nick()).toLowerCase(Locale.ROOT));
    }
}

package dev.rejoin.match.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Sql;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.StatsRules.SnapshotKeys;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.time.Clock;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The latest snapshots that did not become matches, one for each match. */
@Service
public class KeptSnapshots {
    /** A player's answer is a weak hash of their password, and without a mapping any key may hold it. */
    private static final Pattern MD5 = Pattern.compile("[0-9a-fA-F]{32}");

    private final GameDatabase database;
    private final JdbcClient sql;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Clock clock;

    /** @param problem why the mapping could not be used; null if there is none */
    record Kept(
            long id,
            String gamename,
            String address,
            Instant receivedAt,
            boolean done,
            @Nullable String problem,
            String data) {}

    KeptSnapshots(GameDatabase database, JdbcClient sql, Limits limits, RateLimiter limiter, Clock clock) {
        this.database = database;
        this.sql = sql;
        this.limits = limits;
        this.limiter = limiter;
        this.clock = clock;
    }

    /** Call it inside {@link GameDatabase}. */
    public void erase(int player) {
        sql.sql("DELETE FROM match.snapshot WHERE ? = ANY (players)")
                .param(player)
                .update();
    }

    void keep(Origin origin, ToStats.Snapshot snapshot, @Nullable String problem) {
        String match = origin.matchId(snapshot.match());
        byte[] data = MD5.matcher(snapshot.pairs().text()).replaceAll("(hash)").getBytes(ISO_8859_1);
        int[] players = profilesIn(origin.game(), snapshot.pairs());
        database.change(origin.game(), () -> {
            if (sql.sql("SELECT number FROM match.snapshot WHERE match_id = ?")
                    .param(match)
                    .query()
                    .listOfRows()
                    .isEmpty()) {
                limiter.take(Rate.MATCHES_PER_ADDRESS, origin.address());
            }
            sql.sql("""
                    INSERT INTO match.snapshot AS old (match_id, gamename, address, received_at, done, problem, players, data)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT (match_id) DO UPDATE SET received_at = excluded.received_at, done = excluded.done,
                        problem = excluded.problem, players = excluded.players, data = excluded.data
                    WHERE NOT old.done
                    """)
                    .param(match)
                    .param(origin.gamename())
                    .param(Addresses.format(origin.address()))
                    .param(Sql.time(clock.instant()))
                    .param(snapshot.done())
                    .param(problem)
                    .param(players)
                    .param(data)
                    .update();
            sql.sql(
                            "DELETE FROM match.snapshot WHERE number <= (SELECT number FROM match.snapshot ORDER BY number DESC OFFSET ? LIMIT 1)")
                    .param(limits.of(Limit.KEPT_SNAPSHOTS))
                    .update();
        });
    }

    Page<Kept> latest(Game game, Paging paging) {
        long before = requireNonNullElse(paging.place(Long.class), Long.MAX_VALUE);
        return paging.page(
                database.read(
                        game,
                        () -> sql.sql("SELECT * FROM match.snapshot WHERE number < ? ORDER BY number DESC LIMIT ?")
                                .params(before, paging.rowsToFetch())
                                .query((row, number) -> new Kept(
                                        row.getLong("number"),
                                        row.getString("gamename"),
                                        row.getString("address"),
                                        Sql.instant(row, "received_at"),
                                        row.getBoolean("done"),
                                        row.getString("problem"),
                                        new String(row.getBytes("data"), ISO_8859_1)))
                                .list()),
                Kept::id);
    }

    private static int[] profilesIn(Game game, Pairs pairs) {
        SnapshotKeys keys = game.gamespy().stats().snapshot();
        String prefix = (keys == null ? "pid" : keys.profile()) + "_";
        return pairs.list().stream()
                .filter(pair -> pair.key().startsWith(prefix) && pair.value().matches("[0-9]{1,9}"))
                .mapToInt(pair -> Integer.parseInt(pair.value()))
                .distinct()
                .toArray();
    }
}

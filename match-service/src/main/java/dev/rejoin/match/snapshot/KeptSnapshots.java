package dev.rejoin.match.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The latest snapshots that did not become matches, one for each match. */
@Service
public class KeptSnapshots implements PersonalData {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Clock clock;

    /** @param problem why the mapping could not be used; null if there is none */
    public record Kept(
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

    @Override
    public void erase(Erasure erasure) {
        sql.sql("DELETE FROM match.snapshot WHERE ? = ANY (players)")
                .param(erasure.player())
                .update();
    }

    boolean hasDatabase(Game game) {
        return database.exists(game);
    }

    void keep(Game game, RawSnapshot snapshot, @Nullable String problem) {
        String match = snapshot.matchId();
        AtomicBoolean counted = new AtomicBoolean();
        database.change(game, () -> {
            if (sql.sql("SELECT number FROM match.snapshot WHERE match_id = ?")
                            .param(match)
                            .query()
                            .listOfRows()
                            .isEmpty()
                    && !counted.getAndSet(true)) {
                limiter.take(Rate.MATCHES_PER_ADDRESS, snapshot.address());
            }
            sql.sql("""
                    INSERT INTO match.snapshot AS old (match_id, gamename, address, received_at, done, problem, players, data)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT (match_id) DO UPDATE SET received_at = excluded.received_at, done = excluded.done,
                        problem = excluded.problem, players = excluded.players, data = excluded.data
                    WHERE NOT old.done
                    """)
                    .param(match)
                    .param(snapshot.gamename())
                    .param(IpAddresses.format(snapshot.address()))
                    .param(SqlTimes.time(clock.instant()))
                    .param(snapshot.done())
                    .param(problem)
                    .param(snapshot.players().stream()
                            .mapToInt(Integer::intValue)
                            .toArray())
                    .param(snapshot.data().getBytes(ISO_8859_1))
                    .update();
            sql.sql(
                            "DELETE FROM match.snapshot WHERE number <= (SELECT number FROM match.snapshot ORDER BY number DESC OFFSET ? LIMIT 1)")
                    .param(limits.of(Limit.KEPT_SNAPSHOTS))
                    .update();
        });
    }

    public Page<Kept> latest(Game game, Paging paging) {
        long before = paging.beforeId();
        return paging.page(
                database.read(
                        game,
                        () -> sql.sql("SELECT * FROM match.snapshot WHERE number < ? ORDER BY number DESC LIMIT ?")
                                .params(before, paging.rowsToFetch())
                                .query((row, number) -> new Kept(
                                        row.getLong("number"),
                                        row.getString("gamename"),
                                        row.getString("address"),
                                        SqlTimes.instant(row, "received_at"),
                                        row.getBoolean("done"),
                                        row.getString("problem"),
                                        new String(row.getBytes("data"), ISO_8859_1)))
                                .list()),
                Kept::id);
    }
}

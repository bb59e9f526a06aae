package dev.rejoin.platform.db;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.RequestKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Remembers for a day what a request with an {@code Idempotency-Key} created. It is written in that request's
 * transaction, so a retry after a crash finds both or neither.
 *
 * <p>The schema needs the table {@code receipt (request_key text primary key, created_id text, created_at
 * timestamptz)} with an index on {@code created_at}.
 */
public final class IdempotencyRecords {
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    private final JdbcClient sql;
    private final Clock clock;
    private final String table;

    public record Receipt(String createdId, Instant createdAt) {}

    IdempotencyRecords(App app, JdbcClient sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
        this.table = app.id() + ".receipt";
    }

    /** Inside a write: what the same request created before. A twin that is under way is waited for. */
    public Optional<Receipt> recall(@Nullable RequestKey key) {
        if (key == null) {
            return Optional.empty();
        }
        sql.sql("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(key.value())
                .query()
                .listOfRows();
        return sql.sql("SELECT created_id, created_at FROM " + table + " WHERE request_key = ?")
                .param(key.value())
                .query((row, number) -> new Receipt(row.getString(1), SqlTimes.instant(row, "created_at")))
                .optional();
    }

    public void remember(@Nullable RequestKey key, Receipt receipt) {
        if (key == null) {
            return;
        }
        sql.sql("INSERT INTO " + table + " (request_key, created_id, created_at) VALUES (?, ?, ?)")
                .params(key.value(), receipt.createdId(), SqlTimes.time(receipt.createdAt()))
                .update();
        // Each new receipt clears away some old ones, so no scheduled task has to visit an idle game.
        sql.sql("""
                DELETE FROM %1$s WHERE request_key = ANY (ARRAY(
                    SELECT request_key FROM %1$s WHERE created_at < ? ORDER BY created_at LIMIT 10 FOR UPDATE SKIP LOCKED))
                """.formatted(table))
                .param(SqlTimes.time(clock.instant().minus(KEPT_FOR)))
                .update();
    }
}

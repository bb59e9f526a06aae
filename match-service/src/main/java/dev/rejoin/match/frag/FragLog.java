package dev.rejoin.match.frag;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import dev.rejoin.platform.db.SqlTimes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The table of what frags have earned. Those that earned nothing are not in it, so the rule that limits a rating also
 * limits its rows. Call it inside {@link GameDatabase}.
 */
@Component
public class FragLog implements PersonalData {
    /** A match's frags are kept as long as the match. */
    static final Duration HEARTBEATS_KEPT = Duration.ofDays(90);

    private static final String COLUMNS = "f.*, (SELECT public_id FROM match.match WHERE number = f.match) AS match_id";

    private final JdbcClient sql;

    /** What one player earned from another in one heartbeat or match. */
    record Earning(int killer, int victim, int frags, int earned) {
        Earning plus(Earning more) {
            return new Earning(killer, victim, frags + more.frags, earned + more.earned);
        }
    }

    /** A row, as the admin sees it. */
    public record Entry(
            long id,
            Instant at,
            @Nullable String match,
            @Nullable Integer host,
            @Nullable String address,
            int killer,
            @Nullable Integer victim,
            int frags,
            int earned,
            boolean voided) {}

    FragLog(JdbcClient sql) {
        this.sql = sql;
    }

    /** Newest first. */
    public Page<Entry> latest(FragFilter filter, Paging paging) {
        return paging.page(
                sql.sql("SELECT %s FROM match.frag f WHERE id < :before AND %s ORDER BY id DESC LIMIT :limit"
                                .formatted(COLUMNS, FragFilter.CONDITION))
                        .params(filter.parameters())
                        .param("before", paging.beforeId())
                        .param("limit", paging.rowsToFetch())
                        .query((row, number) -> read(row))
                        .list(),
                Entry::id);
    }

    void add(FragSource source, List<Earning> earnings) {
        sql.sql("""
                INSERT INTO match.frag (counted_at, match, host, address, killer, victim, frags, earned)
                SELECT ?, CAST(? AS bigint), CAST(? AS integer), CAST(? AS text), made.*
                FROM json_to_recordset(?::json) AS made (killer integer, victim integer, frags integer, earned integer)
                """)
                .param(SqlTimes.time(source.at()))
                .param(source.match())
                .param(source.host())
                .param(source.address())
                .param(Json.text(earnings))
                .update();
        // Each write clears away more than it can add, so no job has to visit an idle game.
        sql.sql("""
                DELETE FROM match.frag WHERE id = ANY (ARRAY(
                    SELECT id FROM match.frag WHERE match IS NULL AND counted_at < ? ORDER BY counted_at LIMIT %d))
                """.formatted(2 * earnings.size()))
                .param(SqlTimes.time(source.at().minus(HEARTBEATS_KEPT)))
                .update();
    }

    /** Gives those that counted until now. */
    List<Entry> markVoided(FragFilter filter, Set<Integer> sparedKillers, int limit) {
        return sql.sql("""
                UPDATE match.frag f SET voided = true WHERE id = ANY (ARRAY(
                    SELECT id FROM match.frag f WHERE NOT voided AND killer <> ALL (:spared) AND %s LIMIT :limit))
                RETURNING %s
                """.formatted(FragFilter.CONDITION, COLUMNS))
                .params(filter.parameters())
                .param("limit", limit)
                .param("spared", SqlArrays.ints(sparedKillers))
                .query((row, number) -> read(row))
                .list();
    }

    /** Gives those that counted until now. */
    List<Entry> markVoided(List<Long> matches) {
        return sql.sql("UPDATE match.frag f SET voided = true WHERE match = ANY (?) AND NOT voided RETURNING "
                        + COLUMNS)
                .param(SqlArrays.longs(matches))
                .query((row, number) -> read(row))
                .list();
    }

    /** A host's id stays, as it does on their matches, or erasure would put their frags beyond an admin's reach. */
    @Override
    public void erase(Erasure erasure) {
        List.of(
                        "DELETE FROM match.frag WHERE killer = ?",
                        "UPDATE match.frag SET victim = NULL WHERE victim = ?",
                        "UPDATE match.frag SET address = NULL WHERE host = ?")
                .forEach(statement -> sql.sql(statement).param(erasure.player()).update());
    }

    private static Entry read(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("id"),
                SqlTimes.instant(row, "counted_at"),
                row.getString("match_id"),
                row.getObject("host", Integer.class),
                row.getString("address"),
                row.getInt("killer"),
                row.getObject("victim", Integer.class),
                row.getInt("frags"),
                row.getInt("earned"),
                row.getBoolean("voided"));
    }
}

package dev.rejoin.match.play;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.platform.db.SqlArrays;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.platform.limit.Limits;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps ranked matches from coming faster than they can be played. It goes by the stored seats, so it holds across
 * protocols, replicas and restarts. Call it inside a write that has its revision.
 */
@Component
class MatchPace {
    private final JdbcClient sql;
    private final Limits limits;

    MatchPace(JdbcClient sql, Limits limits) {
        this.sql = sql;
        this.limits = limits;
    }

    /**
     * Those of the accounts for which a match that ends then must not count. Another host is allowed one match more, so
     * that a host who makes up matches for a former guest does not spoil the real ones.
     *
     * @param rated the other matches have a pace of their own, so that a run of solo laps costs nobody a rated one
     */
    Set<Long> tooFastFor(Set<Long> accounts, InetAddress host, Instant finishedAt, boolean rated) {
        if (limits.isExempt(host)) {
            return Set.of();
        }
        Limits.Allowance allowance =
                limits.of(rated ? Rate.RANKED_MATCHES_PER_ACCOUNT : Rate.UNRATED_MATCHES_PER_ACCOUNT);
        // It looks ahead too, as a snapshot that waited for the database is stored after later matches.
        return sql.sql("""
                SELECT asked.id FROM unnest((SELECT :accounts)) AS asked (id),
                    LATERAL (SELECT id FROM match.player WHERE account_id = asked.id OFFSET 0) profile,
                    LATERAL (
                        SELECT match FROM match.seat WHERE player = profile.id AND counted_at > :from AND counted_at < :to OFFSET 0) recent,
                    LATERAL (SELECT host_address FROM match.match WHERE number = recent.match AND (rated_by IS NOT NULL) = :rated OFFSET 0) alike
                GROUP BY asked.id
                HAVING count(DISTINCT match) > :allowed OR count(DISTINCT match) = :allowed AND bool_or(host_address = :host)
                """)
                .param("accounts", SqlArrays.longs(accounts))
                .param("from", SqlTimes.time(finishedAt.minus(allowance.period())))
                .param("to", SqlTimes.time(finishedAt.plus(allowance.period())))
                .param("rated", rated)
                .param("allowed", allowance.count())
                .param("host", IpAddresses.format(host))
                .query((row, number) -> row.getLong(1))
                .set();
    }
}

package dev.rejoin.profile.report;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.role.RoleHolders;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.role.RoleStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of reports. Call it inside {@link GameDatabase}. */
@Component
class ReportStore {
    private static final int MAX_DAYS = 36_500;

    /** Whoever has proved no profile is known only by their address, and may be the reader or an admin. */
    private static final String VISIBLE = """
        SELECT r.*, p.name AS reporter_name, (SELECT count(*) FROM profile.report_line WHERE report_id = r.id) AS line_count
        FROM profile.report r LEFT JOIN profile.profile p ON p.id = r.reporter_id
        WHERE r.created_at > :oldest AND CASE WHEN r.profile_id IS NOT NULL THEN r.profile_id <> ALL (:profiles)
            ELSE NOT CAST(r.address AS inet) <<= ANY (CAST(:ranges AS inet[])) END
        """;

    private final JdbcClient sql;
    private final RoleStore roles;
    private final Clock clock;
    private final Duration lifetime;

    ReportStore(JdbcClient sql, RoleStore roles, Clock clock, Limits limits) {
        this.sql = sql;
        this.roles = roles;
        this.clock = clock;
        this.lifetime = Duration.ofDays(Math.min(MAX_DAYS, limits.of(Limit.REPORT_DAYS)));
    }

    /** Notes a repeat, if the reporter has an open report on that subject, and gives its id. */
    Optional<Long> repeat(int reporter, String subject, String reason) {
        return sql.sql("""
        UPDATE profile.report SET later_reason = coalesce(nullif(?, reason), later_reason)
        WHERE reporter_id = ? AND subject = ? AND outcome IS NULL RETURNING id
        """).params(reason, reporter, subject).query(Long.class).optional();
    }

    long add(int reporter, String subject, Report.Target target, String reason) {
        return sql.sql("""
        INSERT INTO profile.report (reporter_id, subject, target, reason, created_at, profile_id, address)
        VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id
        """)
                .params(reporter, subject, Json.text(target), reason, SqlTimes.time(clock.instant()))
                .param(target.profile() == null ? null : target.profile().id())
                .param(target.address())
                .query(Long.class)
                .single();
    }

    int countOpen() {
        return sql.sql("SELECT count(*) FROM profile.report WHERE outcome IS NULL")
                .query(Integer.class)
                .single();
    }

    /** Whether it is hidden from a role holder as their own case. */
    boolean isAboutStaff(long id) {
        return find(roles.holders().holders(), id).isEmpty();
    }

    /** Open ones oldest first, and closed ones newest first. */
    List<Report> list(Actor reader, boolean open, @Nullable Integer profile, @Nullable Long after, int limit) {
        return visible(
                        reader.notToJudge(),
                        (profile == null ? "" : "AND r.profile_id = :profile ")
                                + (open
                                        ? "AND outcome IS NULL AND r.id > :after ORDER BY r.id"
                                        : "AND outcome IS NOT NULL AND r.id < :after ORDER BY r.id DESC")
                                + " LIMIT :limit")
                .param("profile", profile)
                .param("after", requireNonNullElse(after, open ? 0 : Long.MAX_VALUE))
                .param("limit", limit)
                .query((row, index) -> read(row))
                .list();
    }

    Optional<Report> find(Actor reader, long id) {
        return find(reader.notToJudge(), id);
    }

    private Optional<Report> find(List<RoleHolders.Holder> hidden, long id) {
        return visible(hidden, "AND r.id = :id")
                .param("id", id)
                .query((row, index) -> read(row))
                .optional();
    }

    /** Says whether it was open. */
    boolean close(long id, Report.Outcome outcome, @Nullable String note, String by) {
        return sql.sql(
                                "UPDATE profile.report SET note = ?, outcome = ?, closed_by = ?, closed_at = ? WHERE id = ? AND outcome IS NULL")
                        .param(note)
                        .param(outcome.name())
                        .param(by)
                        .param(SqlTimes.time(clock.instant()))
                        .param(id)
                        .update()
                > 0;
    }

    void deleteExpired() {
        sql.sql("DELETE FROM profile.report WHERE created_at <= ?")
                .param(SqlTimes.time(clock.instant().minus(lifetime)))
                .update();
    }

    /** No report expires before this, not even one that is yet to be made. */
    Instant nextExpiry() {
        return sql.sql("SELECT coalesce(min(created_at), ?) AS oldest FROM profile.report")
                .param(SqlTimes.time(clock.instant()))
                .query((row, index) -> SqlTimes.instant(row, "oldest"))
                .single()
                .plus(lifetime);
    }

    private JdbcClient.StatementSpec visible(List<RoleHolders.Holder> hidden, String more) {
        return sql.sql(VISIBLE + more)
                .param("oldest", SqlTimes.time(clock.instant().minus(lifetime)))
                .param(
                        "profiles",
                        hidden.stream()
                                .flatMap(holder -> holder.profiles().stream())
                                .mapToInt(id -> id)
                                .toArray())
                .param(
                        "ranges",
                        hidden.stream()
                                .flatMap(holder -> holder.addresses().stream())
                                .flatMap(text -> AddressRange.parse(text).stream())
                                .map(AddressRange::text)
                                .collect(Collectors.joining(",", "{", "}")));
    }

    private Report read(ResultSet row) throws SQLException {
        String reporter = row.getString("reporter_name");
        String outcome = row.getString("outcome");
        Instant createdAt = SqlTimes.instant(row, "created_at");
        return new Report(
                row.getString("id"),
                reporter == null ? null : new PlayerRef(row.getInt("reporter_id"), reporter),
                Json.read(row.getString("target"), Report.Target.class),
                row.getString("reason"),
                row.getString("later_reason"),
                row.getInt("line_count"),
                row.getInt("omitted_lines"),
                createdAt,
                createdAt.plus(lifetime),
                outcome == null
                        ? null
                        : new Report.Closing(
                                Report.Outcome.valueOf(outcome),
                                row.getString("note"),
                                row.getString("closed_by"),
                                SqlTimes.instant(row, "closed_at")));
    }
}

package dev.rejoin.profile.sanction;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.profile.account.SanctionTarget;
import java.net.InetAddress;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The stored sanctions. Reads give only those in force. Call it inside {@link GameDatabase}. */
@Component
class SanctionTable {
    private static final String OF_PROFILE =
            "(profile_id = :value OR account_id = (SELECT account_id FROM profile.profile WHERE id = :value))";
    private static final String IN_FORCE = "kind = :kind AND (ends_at IS NULL OR ends_at > :now) AND ";
    private final JdbcClient sql;
    private final Clock clock;

    record Row(long number, Sanction sanction) {}

    SanctionTable(JdbcClient sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** Takes the place of an earlier one of the same account or range, and clears away those that are over. */
    void put(SanctionKind kind, Sanction sanction, @Nullable String emailHash) {
        clearEnded();
        sql.sql("""
                INSERT INTO profile.sanction (kind, account_id, profile_id, email_hash, address, reason, ends_at, created_at)
                VALUES (:kind, :account, :profile, :email, :address, :reason, :until, :now)
                ON CONFLICT (%s, kind) DO UPDATE
                SET profile_id = excluded.profile_id, reason = excluded.reason, ends_at = excluded.ends_at, created_at = excluded.created_at
                """.formatted(sanction.address() == null ? "account_id" : "address"))
                .param("kind", kind.name())
                .param("account", sanction.account())
                .param("profile", sanction.profile())
                .param("email", emailHash)
                .param("address", sanction.address())
                .param("reason", sanction.reason())
                .param("until", sanction.until() == null ? null : SqlTimes.time(sanction.until()))
                .param("now", SqlTimes.time(sanction.createdAt()))
                .update();
    }

    boolean remove(SanctionKind kind, int profileId) {
        return statement("DELETE", kind, OF_PROFILE, profileId).update() > 0;
    }

    boolean remove(SanctionKind kind, AddressRange range) {
        return statement("DELETE", kind, "address = :value", range.text()).update() > 0;
    }

    List<Row> all(SanctionKind kind) {
        return select(kind, "number > :value", 0);
    }

    List<Row> ofProfile(SanctionKind kind, int profileId) {
        return select(kind, OF_PROFILE, profileId);
    }

    List<Row> ofAccount(SanctionKind kind, long accountId) {
        return select(kind, "account_id = :value", accountId);
    }

    List<Row> ofEmail(SanctionKind kind, String emailHash) {
        return select(kind, "email_hash = :value", emailHash);
    }

    List<Row> covering(InetAddress address) {
        return select(
                SanctionKind.BAN,
                "address IS NOT NULL AND CAST(address AS inet) >>= CAST(:value AS inet)",
                IpAddresses.format(address));
    }

    /** Of the accounts that have a sanction in force, always in the same order. */
    List<SanctionList.RecentAddress> recentAddresses() {
        return sql.sql("""
                SELECT account_id, address, last_login FROM profile.known_address
                WHERE account_id IN (SELECT account_id FROM profile.sanction WHERE ends_at IS NULL OR ends_at > ?)
                ORDER BY account_id, address
                """)
                .param(SqlTimes.time(clock.instant()))
                .query((row, index) -> new SanctionList.RecentAddress(
                        row.getLong("account_id"), row.getString("address"), SqlTimes.instant(row, "last_login")))
                .list();
    }

    void followEmail(SanctionTarget sanctionTarget) {
        sql.sql("UPDATE profile.sanction SET email_hash = ? WHERE account_id = ?")
                .param(sanctionTarget.emailHash())
                .param(sanctionTarget.accountId())
                .update();
    }

    /** The holder must have none of that kind in force. */
    void rebind(Row row, SanctionTarget sanctionTarget) {
        clearEnded();
        sql.sql("UPDATE profile.sanction SET account_id = ?, profile_id = ? WHERE number = ?")
                .params(sanctionTarget.accountId(), sanctionTarget.profileId(), row.number())
                .update();
    }

    private void clearEnded() {
        sql.sql("DELETE FROM profile.sanction WHERE ends_at <= ?")
                .param(SqlTimes.time(clock.instant()))
                .update();
    }

    private List<Row> select(SanctionKind kind, String condition, Object value) {
        return statement("SELECT *", kind, condition + " ORDER BY number", value)
                .query((row, index) -> new Row(
                        row.getLong("number"),
                        new Sanction(
                                row.getObject("account_id", Long.class),
                                row.getObject("profile_id", Integer.class),
                                row.getString("address"),
                                row.getString("reason"),
                                row.getObject("ends_at") == null ? null : SqlTimes.instant(row, "ends_at"),
                                SqlTimes.instant(row, "created_at"))))
                .list();
    }

    private JdbcClient.StatementSpec statement(String verb, SanctionKind kind, String condition, Object value) {
        return sql.sql(verb + " FROM profile.sanction WHERE " + IN_FORCE + condition)
                .param("kind", kind.name())
                .param("now", SqlTimes.time(clock.instant()))
                .param("value", value);
    }
}

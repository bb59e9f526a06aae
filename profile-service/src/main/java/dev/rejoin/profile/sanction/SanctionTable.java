package dev.rejoin.profile.sanction;

import dev.rejoin.platform.api.AddressRange;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Sql;
import dev.rejoin.platform.sanction.Sanction;
import dev.rejoin.platform.sanction.SanctionList;
import dev.rejoin.profile.account.Holder;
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
    void put(Kind kind, Sanction sanction, @Nullable String emailHash) {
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
                .param("until", sanction.until() == null ? null : Sql.time(sanction.until()))
                .param("now", Sql.time(sanction.createdAt()))
                .update();
    }

    boolean remove(Kind kind, int profileId) {
        return statement("DELETE", kind, OF_PROFILE, profileId).update() > 0;
    }

    boolean remove(Kind kind, AddressRange range) {
        return statement("DELETE", kind, "address = :value", range.text()).update() > 0;
    }

    List<Row> all(Kind kind) {
        return select(kind, "number > :value", 0);
    }

    List<Row> ofProfile(Kind kind, int profileId) {
        return select(kind, OF_PROFILE, profileId);
    }

    List<Row> ofAccount(Kind kind, long accountId) {
        return select(kind, "account_id = :value", accountId);
    }

    List<Row> ofEmail(Kind kind, String emailHash) {
        return select(kind, "email_hash = :value", emailHash);
    }

    List<Row> covering(InetAddress address) {
        return select(
                Kind.BAN,
                "address IS NOT NULL AND CAST(address AS inet) >>= CAST(:value AS inet)",
                Addresses.format(address));
    }

    /** Of the accounts that have a sanction in force, always in the same order. */
    List<SanctionList.RecentAddress> recentAddresses() {
        return sql.sql("""
                SELECT account_id, address, last_login FROM profile.known_address
                WHERE account_id IN (SELECT account_id FROM profile.sanction WHERE ends_at IS NULL OR ends_at > ?)
                ORDER BY account_id, address
                """)
                .param(Sql.time(clock.instant()))
                .query((row, index) -> new SanctionList.RecentAddress(
                        row.getLong("account_id"), row.getString("address"), Sql.instant(row, "last_login")))
                .list();
    }

    void followEmail(Holder holder) {
        sql.sql("UPDATE profile.sanction SET email_hash = ? WHERE account_id = ?")
                .param(holder.emailHash())
                .param(holder.accountId())
                .update();
    }

    /** The holder must have none of that kind in force. */
    void rebind(Row row, Holder holder) {
        clearEnded();
        sql.sql("UPDATE profile.sanction SET account_id = ?, profile_id = ? WHERE number = ?")
                .params(holder.accountId(), holder.profileId(), row.number())
                .update();
    }

    private void clearEnded() {
        sql.sql("DELETE FROM profile.sanction WHERE ends_at <= ?")
                .param(Sql.time(clock.instant()))
                .update();
    }

    private List<Row> select(Kind kind, String condition, Object value) {
        return statement("SELECT *", kind, condition + " ORDER BY number", value)
                .query((row, index) -> new Row(
                        row.getLong("number"),
                        new Sanction(
                                row.getObject("account_id", Long.class),
                                row.getObject("profile_id", Integer.class),
                                row.getString("address"),
                                row.getString("reason"),
                                row.getObject("ends_at") == null ? null : Sql.instant(row, "ends_at"),
                                Sql.instant(row, "created_at"))))
                .list();
    }

    private JdbcClient.StatementSpec statement(String verb, Kind kind, String condition, Object value) {
        return sql.sql(verb + " FROM profile.sanction WHERE " + IN_FORCE + condition)
                .param("kind", kind.name())
                .param("now", Sql.time(clock.instant()))
                .param("value", value);
    }
}

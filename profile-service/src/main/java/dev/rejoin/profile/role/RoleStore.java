package dev.rejoin.profile.role;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.role.Role;
import dev.rejoin.contracts.role.RoleHolders;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.profile.account.KnownAddresses;
import dev.rejoin.profile.account.PasswordProof;
import dev.rejoin.profile.account.PasswordState;
import dev.rejoin.profile.role.RoleService.Holder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of roles, and what else decides whether one can be used. Call it inside {@link GameDatabase}. */
@Component
public class RoleStore {
    private static final String GRANTS = """
            SELECT r.*, p.name, a.password_state, ARRAY(
                SELECT kind FROM profile.sanction s WHERE s.account_id = a.id AND (ends_at IS NULL OR ends_at > :now)) AS sanctions
            FROM profile.role r JOIN profile.account a ON a.id = r.account_id JOIN profile.profile p ON p.id = r.profile_id
            """;

    private final JdbcClient sql;
    private final Clock clock;

    RoleStore(JdbcClient sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    List<Holder> all(Game game) {
        return grants(GRANTS).query((row, index) -> read(game, row)).list();
    }

    Optional<Holder> find(Game game, long accountId) {
        return grants(GRANTS + "WHERE r.account_id = :account")
                .param("account", accountId)
                .query((row, index) -> read(game, row))
                .optional();
    }

    boolean wasOpenedWithPresentPassword(String session) {
        return sql.sql("""
                        SELECT a.password_hash, s.password_id FROM profile.session s JOIN profile.account a ON a.id = s.account_id
                        WHERE s.id = ? AND s.closed_for IS NULL
                        """)
                .param(session)
                .query((row, index) -> PasswordProof.idOf(row.getString(1)).equals(row.getString(2)))
                .optional()
                .orElse(false);
    }

    PasswordState passwordState(Game game, long accountId) {
        return sql.sql("SELECT password_state FROM profile.account WHERE id = ?")
                .param(accountId)
                .query(PasswordState.class)
                .single()
                .in(game);
    }

    /** With it the operator vouches for the present password. It needs the account's lock. */
    void grant(long accountId, int profileId, Role role) {
        sql.sql("UPDATE profile.account SET password_state = 'PRIVATE' WHERE id = ?")
                .param(accountId)
                .update();
        sql.sql("""
                INSERT INTO profile.role (account_id, profile_id, role, granted_at) VALUES (?, ?, ?, ?)
                ON CONFLICT (account_id) DO UPDATE
                SET profile_id = excluded.profile_id, role = excluded.role, granted_at = excluded.granted_at
                """)
                .params(accountId, profileId, role.name(), SqlTimes.time(clock.instant()))
                .update();
    }

    void revoke(long accountId) {
        sql.sql("DELETE FROM profile.role WHERE account_id = ?")
                .param(accountId)
                .update();
    }

    public RoleHolders holders() {
        return new RoleHolders(
                sql.sql("""
                SELECT role, ARRAY(SELECT id FROM profile.profile WHERE account_id = r.account_id) AS profiles, ARRAY(
                    SELECT address FROM profile.known_address WHERE account_id = r.account_id
                    UNION SELECT address FROM profile.session WHERE account_id = r.account_id AND closed_for IS NULL AND address IS NOT NULL
                    UNION SELECT btrim(regexp_replace(k.address, ':[0-9]+$', ''), '[]')
                    FROM profile.server_key k JOIN profile.profile p ON p.id = k.host_id WHERE p.account_id = r.account_id) AS addresses
                FROM profile.role r
                """)
                        .query((row, index) -> new RoleHolders.Holder(
                                Role.valueOf(row.getString("role")),
                                Set.of((Integer[]) row.getArray("profiles").getArray()),
                                texts(row, "addresses").stream()
                                        .map(KnownAddresses::readable)
                                        .collect(Collectors.toSet())))
                        .list(),
                clock.instant());
    }

    private JdbcClient.StatementSpec grants(String query) {
        return sql.sql(query).param("now", SqlTimes.time(clock.instant()));
    }

    private static Holder read(Game game, ResultSet row) throws SQLException {
        return new Holder(
                new PlayerRef(row.getInt("profile_id"), row.getString("name")),
                row.getLong("account_id"),
                Role.valueOf(row.getString("role")),
                SqlTimes.instant(row, "granted_at"),
                problem(PasswordState.valueOf(row.getString("password_state")).in(game), texts(row, "sanctions")));
    }

    private static @Nullable RoleProblem problem(PasswordState password, List<String> sanctions) {
        if (!sanctions.isEmpty()) {
            return sanctions.contains("BAN") ? RoleProblem.BANNED : RoleProblem.MUTED;
        }
        return switch (password) {
            case PRIVATE -> null;
            case UNCONFIRMED -> RoleProblem.PASSWORD_UNCONFIRMED;
            case EXPOSED, UNKNOWN -> RoleProblem.PASSWORD_EXPOSED;
        };
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}

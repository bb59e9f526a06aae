package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.platform.db.GameDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Reads profiles for showing. These are the commonest queries, and a JPA session would cost more than each of them.
 * Call it inside {@link GameDatabase}.
 */
@Component
public class ProfileSummaries {
    /** What {@link #read} takes, of a profile that the query calls {@code p}. */
    public static final String COLUMNS = "p.id, p.name, p.data, p.protected_data, p.created_at";

    private static final PairsJsonConverter PAIRS = new PairsJsonConverter();

    private final JdbcClient sql;

    record Owned(ProfileSummary summary, OwnProfile.Access access) {}

    record OwnRow(Owned owned, boolean hasRole) {}

    ProfileSummaries(JdbcClient sql) {
        this.sql = sql;
    }

    public static ProfileSummary read(ResultSet row) throws SQLException {
        return new ProfileSummary(
                row.getInt(1),
                row.getString(2),
                PAIRS.convertToEntityAttribute(row.getString(3)),
                PAIRS.convertToEntityAttribute(row.getString(4)),
                row.getObject(5, OffsetDateTime.class).toInstant());
    }

    Optional<ProfileSummary> find(int id) {
        return sql.sql("SELECT " + COLUMNS + " FROM profile.profile p WHERE id = ?")
                .param(id)
                .query((row, number) -> read(row))
                .optional();
    }

    Optional<OwnRow> findOwned(int id) {
        return sql.sql("SELECT " + COLUMNS + """
                        , email, email_verified, retail_hash IS NOT NULL, EXISTS (SELECT FROM profile.role WHERE account_id = a.id)
                        FROM profile.profile p JOIN profile.account a ON a.id = account_id WHERE p.id = ?
                        """)
                .param(id)
                .query((row, number) -> new OwnRow(
                        new Owned(
                                read(row),
                                new OwnProfile.Access(row.getString(6), row.getBoolean(7), row.getBoolean(8))),
                        row.getBoolean(9)))
                .optional();
    }
}

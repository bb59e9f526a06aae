package dev.rejoin.platform.db;

import java.sql.SQLException;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.PostgreSQLDialect;

/**
 * Hibernate's {@code find} answers "no such row" for a failed query whose transaction is already marked for rollback,
 * and its own dialect marks it at every failure. An outage would then pass for a missing player or a wrong password.
 */
final class StrictDialect extends PostgreSQLDialect {
    private static final int OLDEST_POSTGRES = 15;

    StrictDialect() {
        super(DatabaseVersion.make(OLDEST_POSTGRES));
    }

    /** The exception rolls the transaction back all the same. */
    @Override
    public boolean causesRollback(SQLException failure) {
        return false;
    }
}

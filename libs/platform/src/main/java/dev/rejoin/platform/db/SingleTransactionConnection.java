package dev.rejoin.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;

/**
 * Keeps all that Liquibase does inside the caller's transaction. It would commit a changeset and then its row in {@code
 * databasechangelog}, and after a crash between the two the changeset would fail for ever. Its commits become savepoints.
 */
final class SingleTransactionConnection extends JdbcConnection {
    SingleTransactionConnection(Connection inTransaction) throws DatabaseException {
        super(inTransaction);
        commit();
    }

    @Override
    public void commit() throws DatabaseException {
        execute("SAVEPOINT liquibase");
    }

    @Override
    public void rollback() throws DatabaseException {
        execute("ROLLBACK TO SAVEPOINT liquibase");
    }

    @Override
    public void setAutoCommit(boolean autoCommit) {}

    @Override
    public void close() {}

    /** Liquibase searches it for secrets, in a time that grows with the square of its length: most of a migration's. */
    @Override
    protected String getConnectionUrl() throws SQLException {
        return super.getConnectionUrl().split("\\?", 2)[0];
    }

    private void execute(String sql) throws DatabaseException {
        try (Statement statement = getUnderlyingConnection().createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }
}

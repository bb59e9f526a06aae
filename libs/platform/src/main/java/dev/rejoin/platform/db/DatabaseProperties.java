package dev.rejoin.platform.db;

import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The PostgreSQL server.
 *
 * @param url The JDBC URL of PostgreSQL 15 or later, whose user may create databases. Without it, serve starts the
 *     embedded one.
 * @param username Overrides the user in the URL.
 * @param password Overrides the password in the URL.
 * @param prefix A game's database is named this and the game's id.
 * @param connections The size of one process's pool, for all games.
 */
@ConfigurationProperties("rejoin.db")
public record DatabaseProperties(
        @DefaultValue("") String url,
        @Nullable String username,
        @Nullable String password,
        @DefaultValue("rejoin_") String prefix,
        @DefaultValue("12") int connections) {
    static final String WRONG_URL =
            "rejoin.db.url (--db) must be a JDBC URL such as jdbc:postgresql://localhost:5432/postgres?user=rejoin";

    public DatabaseProperties {
        if (!url.isEmpty() && Driver.parseURL(url, null) == null) {
            throw new IllegalArgumentException(WRONG_URL);
        }
        if (!prefix.matches("[a-z][a-z0-9_]{0,29}")) {
            throw new IllegalArgumentException(
                    "rejoin.db.prefix must be 1 to 30 lower-case letters, digits and underscores, and start with a letter.");
        }
        if (connections < 1 || connections > 9999) {
            throw new IllegalArgumentException("rejoin.db.connections must be a whole number from 1 to 9999.");
        }
    }

    /** Leaves out the password, and the URL, which may hold one. */
    @Override
    public String toString() {
        return "DatabaseProperties[username=%s, prefix=%s, connections=%d]".formatted(username, prefix, connections);
    }
}

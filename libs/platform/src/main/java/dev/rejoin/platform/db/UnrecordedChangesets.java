package dev.rejoin.platform.db;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The first release could be killed between a changeset and its row in {@code databasechangelog}. A service's
 * {@code db/<schema>-first-release.properties} names a table that each of those creates, unless it can run twice.
 */
final class UnrecordedChangesets {
    private UnrecordedChangesets() {}

    /** Whether the first changeset that has no row was committed all the same. */
    static boolean hasRun(JdbcClient sql, String schema, String changeset) {
        String table = (String) tablesOf(schema).get(changeset);
        return table != null
                && sql.sql("SELECT to_regclass(?) IS NOT NULL")
                        .param(schema + "." + table)
                        .query(Boolean.class)
                        .single();
    }

    private static Properties tablesOf(String schema) {
        try {
            return PropertiesLoaderUtils.loadAllProperties(
                    "db/" + schema + "-first-release.properties", UnrecordedChangesets.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

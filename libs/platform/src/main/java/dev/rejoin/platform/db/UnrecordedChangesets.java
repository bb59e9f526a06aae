package dev.rejoin.platform.db;

import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The first release could be killed between a changeset and its row in {@code databasechangelog}. */
final class UnrecordedChangesets {
    /** A table that each of its changesets creates. The one that is not here can run twice. Later ones need no entry. */
    private static final Map<String, String> TABLES = Map.of(
            "profile:1", "account",
            "profile:sanctions", "sanction",
            "profile:gamespy", "retail_profile",
            "match:1", "player",
            "match:gamespy-stats", "persistent",
            "motd:1", "notice",
            "motd:audit", "audit",
            "motd:motd-file", "motd_file");

    private UnrecordedChangesets() {}

    /** Whether the first changeset that has no row was committed all the same. */
    static boolean hasRun(JdbcClient sql, String schema, String changeset) {
        String table = TABLES.get(schema + ":" + changeset);
        return table != null
                && sql.sql("SELECT to_regclass(?) IS NOT NULL")
                        .param(schema + "." + table)
                        .query(Boolean.class)
                        .single();
    }
}

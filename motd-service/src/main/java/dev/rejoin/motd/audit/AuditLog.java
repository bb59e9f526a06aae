package dev.rejoin.motd.audit;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.admin.AuditChannel;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;

/** Stores and reads the audit log. Nothing changes or removes an entry. */
@Service
public class AuditLog {
    private final GameDatabase database;
    private final JdbcClient sql;

    private record Row(long number, AuditEntry entry) {}

    AuditLog(GameDatabase database, JdbcClient sql, AuditChannel post) {
        this.database = database;
        this.sql = sql;
        post.receive(this::store);
    }

    /** The latest to arrive comes first. */
    public Page<AuditEntry> list(Game game, @Nullable String action, @Nullable String target, Paging paging) {
        long before = requireNonNullElse(paging.place(Long.class), Long.MAX_VALUE);
        List<Row> rows = database.read(
                game,
                () -> sql.sql("""
                SELECT * FROM motd.audit WHERE number < :before AND :action IN ('', action) AND :target IN ('', target)
                ORDER BY number DESC LIMIT :rows
                """)
                        .param("before", before)
                        .param("action", requireNonNullElse(action, ""))
                        .param("target", requireNonNullElse(target, ""))
                        .param("rows", paging.rowsToFetch())
                        .query((row, index) -> new Row(
                                row.getLong("number"),
                                new AuditEntry(
                                        row.getString("id"),
                                        SqlTimes.instant(row, "at"),
                                        row.getString("action"),
                                        row.getString("target"),
                                        Json.read(row.getString("details"), JsonNode.class))))
                        .list());
        return paging.page(rows, Row::number).map(Row::entry);
    }

    private void store(Game game, AuditEntry entry) {
        database.change(
                game,
                () -> sql.sql("""
                INSERT INTO motd.audit (id, at, action, target, details) VALUES (:id, :at, :action, :target, :details)
                ON CONFLICT (id) DO NOTHING
                """)
                        .param("id", entry.id())
                        .param("at", SqlTimes.time(entry.at()))
                        .param("action", entry.action())
                        .param("target", entry.target())
                        .param("details", Json.text(entry.details()))
                        .update());
    }
}

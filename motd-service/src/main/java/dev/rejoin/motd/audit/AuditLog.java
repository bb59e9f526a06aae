package dev.rejoin.motd.audit;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.admin.AuditChannel;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import org.springframework.stereotype.Service;

/** Stores and reads the audit log. Nothing changes or removes an entry. */
@Service
public class AuditLog {
    private final GameDatabase database;
    private final AuditRepository repository;

    AuditLog(GameDatabase database, AuditRepository repository, AuditChannel channel) {
        this.database = database;
        this.repository = repository;
        channel.receive(this::store);
    }

    /** The latest to arrive comes first. */
    public Page<AuditEntry> list(Game game, AuditFilter filter, Paging paging) {
        long before = paging.beforeId();
        List<AuditRow> rows = database.read(
                game,
                () -> repository.findLatest(
                        before,
                        filter.actions(),
                        filter.target(),
                        filter.actor(),
                        filter.profiles(),
                        paging.rowsToFetch()));
        return paging.page(rows, AuditRow::number).map(AuditRow::entry);
    }

    private void store(Game game, AuditEntry entry) {
        String details = Json.text(entry.details());
        database.change(game, () -> {
            database.markAsAdmins();
            repository.addIfAbsent(entry.id(), entry.at(), entry.actor(), entry.action(), entry.target(), details);
        });
    }
}

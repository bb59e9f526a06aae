package dev.rejoin.profile.sanction;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.AllGames;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.platform.admin.AuditChannel;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.session.SessionRevoker;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Imposes and lifts the operator's bans of an address in all games. No outbox is retried for them, so the audit log is
 * written first: nothing is done that it does not show.
 */
@Service
public class AllGamesBanService {
    private final AllGamesBanStore store;
    private final GameCatalogue catalogue;
    private final GameDatabase database;
    private final SessionRevoker sessions;
    private final AuditChannel audit;
    private final Limits limits;
    private final Clock clock;

    AllGamesBanService(
            AllGamesBanStore store,
            GameCatalogue catalogue,
            GameDatabase database,
            SessionRevoker sessions,
            AuditChannel audit,
            Limits limits,
            Clock clock) {
        this.store = store;
        this.catalogue = catalogue;
        this.database = database;
        this.sessions = sessions;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    public Sanction impose(SanctionService.Order order) {
        AddressRange range = rangeOf(order.profile(), order.address());
        Instant now = clock.instant();
        SanctionService.Terms terms = SanctionService.Terms.of(order, limits, now);
        Sanction ban = new Sanction(null, null, range.text(), terms.reason(), terms.until(), now);
        record("ban", range, terms);
        store.put(ban);
        // Only a game with a database has sessions.
        Independently.forEach(
                catalogue.withDatabase(), game -> database.change(game, () -> sessions.closeBanned(game, range)));
        return ban;
    }

    public void lift(@Nullable Integer profile, @Nullable String address) {
        AddressRange range = rangeOf(profile, address);
        if (!store.has(range)) {
            throw Refusal.notFound("There is no ban of exactly " + range.text() + " in force in all games.");
        }
        record("unban", range, Map.of());
        store.remove(range);
    }

    private void record(String action, AddressRange range, Object details) {
        audit.deliver(
                AllGames.GAME,
                AuditEntry.of(
                        clock.instant(), Actor.operator(AllGames.GAME), action, "address:" + range.text(), details));
    }

    private static AddressRange rangeOf(@Nullable Integer profile, @Nullable String address) {
        if (profile != null) {
            throw Refusal.invalid("A profile belongs to one game. Only an address can be banned in all games.");
        }
        return AddressRange.of("address", InputChecks.required("address", address));
    }
}

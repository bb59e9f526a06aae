package dev.rejoin.lobby.server;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.platform.admin.AuditChannel;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What moderators may see of the servers, and do to them. */
@Service
public class ServerModeration {
    private final ServerList list;
    private final Delistings delistings;
    private final AuditChannel audit;
    private final Limits limits;
    private final Clock clock;

    /** @param origin its address, even where players are not shown it */
    public record Item(@JsonUnwrapped ServerView server, String origin) {}

    record Details(
            String name, @Nullable Integer host, @Nullable String reason) {}

    ServerModeration(ServerList list, Delistings delistings, AuditChannel audit, Limits limits, Clock clock) {
        this.list = list;
        this.delistings = delistings;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    public Page<Item> list(Game game, Paging paging) {
        return paging.slice(list.all(game).toList(), String.class, ListedServer::id)
                .map(server -> new Item(server.view(), server.address()));
    }

    /** This service has no outbox, so the log is written first: nothing is done that it does not show. */
    public void delist(Actor actor, String id, @Nullable String reason) {
        Game game = actor.game();
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        ListedServer server = list.require(game, id);
        PlayerRef host = server.hostPlayer();
        Integer hostId = host == null ? null : host.id();
        actor.requireMayActOn(hostId, server.origin().ip());
        Details details = new Details(server.settings().name(), hostId, reason);
        audit.deliver(game, AuditEntry.of(clock.instant(), actor, "delist", "server:" + id, details));
        delistings.bar(game, server);
        list.remove(game, id);
    }
}

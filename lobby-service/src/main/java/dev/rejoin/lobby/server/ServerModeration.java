package dev.rejoin.lobby.server;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.admin.AuditPost;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What an admin may see of the servers, and do to them. */
@Service
class ServerModeration {
    private final ServerList list;
    private final Delistings delistings;
    private final AuditPost audit;
    private final Limits limits;
    private final Clock clock;

    /** @param origin its address, even where players are not shown it */
    record Item(@JsonUnwrapped ServerView server, String origin) {}

    record Details(
            String name, @Nullable Integer host, @Nullable String reason) {}

    ServerModeration(ServerList list, Delistings delistings, AuditPost audit, Limits limits, Clock clock) {
        this.list = list;
        this.delistings = delistings;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    Page<Item> list(Game game, Paging paging) {
        return paging.slice(list.all(game).toList(), String.class, Server::id)
                .map(server -> new Item(server.view(), server.address()));
    }

    /** This service has no outbox, so the log is written first: nothing is done that it does not show. */
    void delist(Game game, String id, @Nullable String reason) {
        Input.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        Server server = list.require(game, id);
        Server.Host host = server.host();
        audit.deliver(
                game,
                AuditEntry.of(
                        clock.instant(),
                        "delist",
                        "server:" + id,
                        new Details(
                                server.settings().name(),
                                host == null ? null : host.player().id(),
                                reason)));
        delistings.bar(game, server);
        list.removeIf(game, id, any -> true);
    }
}

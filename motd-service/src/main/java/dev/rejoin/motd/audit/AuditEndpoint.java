package dev.rejoin.motd.audit;

import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "audit")
class AuditEndpoint {
    private final AuditLog log;

    AuditEndpoint(AuditLog log) {
        this.log = log;
    }

    @ReadOperation
    Page<AuditEntry> list(@Selector Game game, @Nullable String action, @Nullable String target, Paging paging) {
        return log.list(game, action, target, paging);
    }
}

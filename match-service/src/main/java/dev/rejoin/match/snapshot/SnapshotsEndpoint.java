package dev.rejoin.match.snapshot;

import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "snapshots")
class SnapshotsEndpoint {
    private final KeptSnapshots kept;

    SnapshotsEndpoint(KeptSnapshots kept) {
        this.kept = kept;
    }

    @ReadOperation
    Page<KeptSnapshots.Kept> list(@Selector Game game, Paging paging) {
        return kept.latest(game, paging);
    }
}

package dev.rejoin.match.adapter.admin;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.snapshot.KeptSnapshots;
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

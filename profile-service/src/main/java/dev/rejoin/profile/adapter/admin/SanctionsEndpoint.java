package dev.rejoin.profile.adapter.admin;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.profile.sanction.SanctionKind;
import dev.rejoin.profile.sanction.SanctionService;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

abstract class SanctionsEndpoint {
    private final SanctionService sanctions;
    private final SanctionKind kind;

    SanctionsEndpoint(SanctionService sanctions, SanctionKind kind) {
        this.sanctions = sanctions;
        this.kind = kind;
    }

    @ReadOperation
    Page<Sanction> list(@Selector Game game, @Nullable Integer profile, Paging paging) {
        return sanctions.list(game, kind, profile, paging);
    }

    @WriteOperation
    Sanction impose(@Selector Game game, SanctionService.Order body) {
        return sanctions.impose(game, kind, body);
    }

    @DeleteOperation
    void lift(@Selector Game game, @Nullable Integer profile, @Nullable String address) {
        sanctions.lift(game, kind, profile, address);
    }

    @Component
    @Endpoint(id = "bans")
    static class Bans extends SanctionsEndpoint {
        Bans(SanctionService sanctions) {
            super(sanctions, SanctionKind.BAN);
        }
    }

    @Component
    @Endpoint(id = "mutes")
    static class Mutes extends SanctionsEndpoint {
        Mutes(SanctionService sanctions) {
            super(sanctions, SanctionKind.MUTE);
        }
    }
}

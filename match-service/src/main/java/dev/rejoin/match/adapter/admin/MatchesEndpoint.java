package dev.rejoin.match.adapter.admin;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.play.MatchFilter;
import dev.rejoin.match.play.MatchStore;
import dev.rejoin.match.play.MatchVoiding;
import dev.rejoin.platform.db.GameDatabase;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "matches")
class MatchesEndpoint {
    private final GameDatabase database;
    private final MatchStore store;
    private final MatchVoiding voiding;

    record Voided(int matches) {}

    MatchesEndpoint(GameDatabase database, MatchStore store, MatchVoiding voiding) {
        this.database = database;
        this.store = store;
        this.voiding = voiding;
    }

    @ReadOperation
    Page<MatchStore.AdminView> list(
            @Selector Game game, @Nullable Integer profile, @Nullable String address, Paging paging) {
        MatchFilter filter = MatchFilter.parse(profile, address);
        return database.read(game, () -> store.latest(game, filter, paging));
    }

    @ReadOperation
    MatchStore.AdminView get(@Selector Game game, @Selector String id) {
        return database.read(game, () -> store.adminView(game, id));
    }

    @DeleteOperation
    void voidMatch(@Selector Game game, @Selector String id, @Nullable String reason) {
        voiding.voidMatch(game, id, reason);
    }

    @DeleteOperation
    Voided voidAll(@Selector Game game, @Nullable Integer profile, @Nullable String address, @Nullable String reason) {
        return new Voided(voiding.voidAll(game, MatchFilter.parse(profile, address), reason));
    }
}

package dev.rejoin.match.play;

import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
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
    private final Voiding voiding;

    record Voided(int matches) {}

    MatchesEndpoint(GameDatabase database, MatchStore store, Voiding voiding) {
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
        return database.read(game, () -> store.adminView(game, store.find(id)));
    }

    @DeleteOperation
    void strike(@Selector Game game, @Selector String id, @Nullable String reason) {
        voiding.strike(game, id, reason);
    }

    @DeleteOperation
    Voided strikeAll(
            @Selector Game game, @Nullable Integer profile, @Nullable String address, @Nullable String reason) {
        return new Voided(voiding.strikeAll(game, MatchFilter.parse(profile, address), reason));
    }
}

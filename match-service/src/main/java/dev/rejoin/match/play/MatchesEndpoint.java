package dev.rejoin.match.play;

import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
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
    private final Matches matches;
    private final Voiding voiding;

    MatchesEndpoint(Matches matches, Voiding voiding) {
        this.matches = matches;
        this.voiding = voiding;
    }

    @ReadOperation
    Page<MatchView> list(@Selector Game game, @Nullable Integer profile, Paging paging) {
        return profile == null ? matches.latest(game, paging) : matches.of(game, profile, paging);
    }

    @ReadOperation
    MatchView get(@Selector Game game, @Selector String id) {
        return matches.get(game, id);
    }

    @DeleteOperation
    void strike(@Selector Game game, @Selector String id, @Nullable String reason) {
        voiding.strike(game, id, reason);
    }
}

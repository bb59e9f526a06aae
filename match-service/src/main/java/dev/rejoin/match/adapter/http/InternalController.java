package dev.rejoin.match.adapter.http;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.erasure.PlayerErasure;
import dev.rejoin.match.frag.FragService;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.RatingChangeFeed;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes of {@link MatchApi}. */
@RestController
@RequestMapping("/internal")
class InternalController {
    private final GameDatabase database;
    private final RatingSchemes schemes;
    private final PlayerTable playerTable;
    private final PlayerErasure erasure;
    private final FragService frags;
    private final RatingChangeFeed changeFeed;

    InternalController(
            GameDatabase database,
            RatingSchemes schemes,
            PlayerTable playerTable,
            PlayerErasure erasure,
            FragService frags,
            RatingChangeFeed changeFeed) {
        this.database = database;
        this.schemes = schemes;
        this.playerTable = playerTable;
        this.erasure = erasure;
        this.frags = frags;
        this.changeFeed = changeFeed;
    }

    @PostMapping("/frags")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void reportFrags(Game game, @RequestBody MatchApi.FragReport report) {
        frags.count(game, report);
    }

    @PostMapping("/ratings")
    MatchApi.RatingAnswer ratings(Game game, @RequestBody MatchApi.RatingQuery query) {
        List<Integer> profiles = InputChecks.list("profiles", query.profiles(), 0, MatchApi.MAX_RATINGS);
        return MatchApi.RatingAnswer.of(database.read(game, () -> schemes.ratings(game, profiles)));
    }

    @PostMapping("/rating-changes")
    MatchApi.RatingChanges ratingChanges(Game game, @RequestBody MatchApi.RatingState since) {
        return changeFeed.since(game, since);
    }

    @PutMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putPlayer(Game game, @PathVariable int id, @RequestBody MatchApi.PlayerCopy copy) {
        KnownPlayer player = new KnownPlayer(id, copy.accountId(), InputChecks.required("name", copy.name()));
        database.change(game, () -> playerTable.put(player, copy.revision()));
    }

    @DeleteMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void erasePlayer(Game game, @PathVariable int id) {
        erasure.erase(game, id);
    }
}

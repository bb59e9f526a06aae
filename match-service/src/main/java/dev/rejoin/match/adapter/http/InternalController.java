package dev.rejoin.match.adapter.http;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.erasure.PlayerErasure;
import dev.rejoin.match.frag.FragService;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.RatingChangeFeed;
import dev.rejoin.match.rating.RatingReader;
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
    private final RatingReader ratingReader;
    private final PlayerTable copies;
    private final PlayerErasure erasure;
    private final FragService frags;
    private final RatingChangeFeed news;

    InternalController(
            GameDatabase database,
            RatingReader ratingReader,
            PlayerTable copies,
            PlayerErasure erasure,
            FragService frags,
            RatingChangeFeed news) {
        this.news = news;
        this.database = database;
        this.ratingReader = ratingReader;
        this.copies = copies;
        this.erasure = erasure;
        this.frags = frags;
    }

    @PostMapping("/frags")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void reportFrags(Game game, @RequestBody MatchApi.FragReport report) {
        frags.count(game, report);
    }

    @PostMapping("/ratings")
    MatchApi.RatingAnswer ratings(Game game, @RequestBody MatchApi.RatingQuery query) {
        List<Integer> profiles = InputChecks.list("profiles", query.profiles(), 0, MatchApi.MAX_RATINGS);
        return MatchApi.RatingAnswer.of(database.read(game, () -> ratingReader.ratings(game, profiles)));
    }

    @PostMapping("/rating-changes")
    MatchApi.RatingChanges ratingChanges(Game game, @RequestBody MatchApi.RatingState since) {
        return news.since(game, since);
    }

    @PutMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putPlayer(Game game, @PathVariable int id, @RequestBody MatchApi.PlayerCopy copy) {
        KnownPlayer player = new KnownPlayer(id, copy.accountId(), InputChecks.required("name", copy.name()));
        database.change(game, () -> copies.put(player, copy.revision()));
    }

    @DeleteMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void erasePlayer(Game game, @PathVariable int id) {
        erasure.erase(game, id);
    }
}

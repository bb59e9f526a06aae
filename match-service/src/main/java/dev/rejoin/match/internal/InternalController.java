package dev.rejoin.match.internal;

import dev.rejoin.match.frag.Frags;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerCopies;
import dev.rejoin.match.rating.Careers;
import dev.rejoin.match.rating.RatingNews;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.MatchApi;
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
    private final Careers careers;
    private final PlayerCopies copies;
    private final Erasure erasure;
    private final Frags frags;
    private final RatingNews news;

    InternalController(
            GameDatabase database,
            Careers careers,
            PlayerCopies copies,
            Erasure erasure,
            Frags frags,
            RatingNews news) {
        this.news = news;
        this.database = database;
        this.careers = careers;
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
        List<Integer> profiles = Input.list("profiles", query.profiles(), 0, MatchApi.MAX_RATINGS);
        return MatchApi.RatingAnswer.of(database.read(game, () -> careers.ratings(game, profiles)));
    }

    @PostMapping("/rating-changes")
    MatchApi.RatingChanges ratingChanges(Game game, @RequestBody MatchApi.RatingState since) {
        return news.since(game, since);
    }

    @PutMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putPlayer(Game game, @PathVariable int id, @RequestBody MatchApi.PlayerCopy copy) {
        KnownPlayer player = new KnownPlayer(id, copy.accountId(), Input.required("name", copy.name()));
        database.change(game, () -> copies.put(player, copy.revision()));
    }

    @DeleteMapping("/players/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void erasePlayer(Game game, @PathVariable int id) {
        erasure.erase(game, id);
    }
}

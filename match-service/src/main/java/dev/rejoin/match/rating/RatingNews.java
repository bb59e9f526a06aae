package dev.rejoin.match.rating;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.MatchApi;
import java.util.List;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Tells those who keep ratings whose have changed. */
@Component
public class RatingNews {
    private final GameDatabase database;
    private final Ledger ledger;
    private final BestsReader reader;

    RatingNews(GameDatabase database, Ledger ledger, BestsReader reader) {
        this.database = database;
        this.ledger = ledger;
        this.reader = reader;
    }

    /** The head is read first, so a change is at worst told twice. */
    public MatchApi.RatingChanges since(Game game, MatchApi.RatingState last) {
        long head = ledger.head(game);
        return database.read(game, () -> {
            Scale scale = Scale.of(game, reader.marks());
            MatchApi.RatingState now = new MatchApi.RatingState(
                    head,
                    Ids.hashOf(Json.bytes(List.of(game.rating(), scale.maxRating(), new TreeMap<>(scale.marks())))));
            if (head < last.revision() || !now.scale().equals(last.scale())) {
                return new MatchApi.RatingChanges(now, true, List.of());
            }
            List<Standing> changed = reader.standingsAfter(
                    new Standing(Integer.MAX_VALUE, 0, 0, last.revision()), MatchApi.MAX_CHANGES + 1);
            return changed.size() > MatchApi.MAX_CHANGES
                    ? new MatchApi.RatingChanges(now, true, List.of())
                    : new MatchApi.RatingChanges(
                            now, false, changed.stream().map(Standing::player).toList());
        });
    }
}

package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Tells those who keep ratings whose have changed. */
@Component
public class RatingChangeFeed {
    private final GameDatabase database;
    private final RevisionCounter revisionCounter;
    private final BestsReader reader;
    private final RatingSchemes schemes;

    RatingChangeFeed(
            GameDatabase database, RevisionCounter revisionCounter, BestsReader reader, RatingSchemes schemes) {
        this.database = database;
        this.revisionCounter = revisionCounter;
        this.reader = reader;
        this.schemes = schemes;
    }

    /** What is settled is read first, so a change is at worst told twice. */
    public MatchApi.RatingChanges since(Game game, MatchApi.RatingState last) {
        long head = revisionCounter.head(game);
        long settled = head == last.revision() ? head : revisionCounter.settled(game);
        return database.read(game, () -> {
            RatingScheme scheme = schemes.of(game);
            RatingScale scale = scheme.scale(game, reader.marks());
            MatchApi.RatingState now = new MatchApi.RatingState(
                    settled, Ids.hashOf(Json.bytes(List.of(game.rating(), new TreeMap<>(scale.marks())))));
            if (head < last.revision() || !now.scale().equals(last.scale())) {
                return new MatchApi.RatingChanges(now, true, List.of());
            }
            List<PlayerStanding> changed =
                    reader.standingsAfter(scheme, PlayerStanding.after(last.revision()), MatchApi.MAX_CHANGES + 1);
            return changed.size() > MatchApi.MAX_CHANGES
                    ? new MatchApi.RatingChanges(now, true, List.of())
                    : new MatchApi.RatingChanges(
                            now,
                            false,
                            changed.stream().map(PlayerStanding::player).toList());
        });
    }
}

package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import org.springframework.stereotype.Service;

/** A player's own stats. They hold every result that has been acknowledged. */
@Service
public class PlayerStats {
    private final GameDatabase database;
    private final RatingReader ratingReader;
    private final PlayerLookup players;

    PlayerStats(GameDatabase database, RatingReader ratingReader, PlayerLookup players) {
        this.database = database;
        this.ratingReader = ratingReader;
        this.players = players;
    }

    /** An unknown player has played nothing. */
    public StatsView ofAnyId(Game game, int profileId) {
        return database.read(game, () -> ratingReader.stats(game, profileId));
    }

    public StatsView of(Game game, int profileId) {
        StatsView stats = ofAnyId(game, profileId);
        if (stats.matches() == 0 && players.find(game, List.of(profileId)).isEmpty()) {
            throw PlayerLookup.unknown(profileId);
        }
        return stats;
    }
}

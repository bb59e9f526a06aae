package dev.rejoin.match.rating;

import dev.rejoin.match.player.Players;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import java.util.List;
import org.springframework.stereotype.Service;

/** A player's own stats. They hold every result that has been acknowledged. */
@Service
public class PlayerStats {
    private final GameDatabase database;
    private final Careers careers;
    private final Players players;

    PlayerStats(GameDatabase database, Careers careers, Players players) {
        this.database = database;
        this.careers = careers;
        this.players = players;
    }

    /** An unknown player has played nothing. */
    public Stats ofAnyId(Game game, int profileId) {
        return database.read(game, () -> careers.stats(game, profileId));
    }

    public Stats of(Game game, int profileId) {
        Stats stats = ofAnyId(game, profileId);
        if (stats.matches() == 0 && players.find(game, List.of(profileId)).isEmpty()) {
            throw Players.unknown(profileId);
        }
        return stats;
    }
}

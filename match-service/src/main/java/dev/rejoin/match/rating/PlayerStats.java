package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** A player's own stats. They hold every result that has been acknowledged. */
@Service
public class PlayerStats {
    private final GameDatabase database;
    private final BestsReader reader;
    private final RatingSchemes schemes;
    private final PlayerLookup players;

    PlayerStats(GameDatabase database, BestsReader reader, RatingSchemes schemes, PlayerLookup players) {
        this.database = database;
        this.reader = reader;
        this.schemes = schemes;
        this.players = players;
    }

    /** An unknown player has played nothing. */
    public StatsView ofAnyId(Game game, int profileId) {
        return database.read(game, () -> {
            AllTimeBests bests = reader.allTime(List.of(profileId));
            Rating rating = RatingSchemes.ranked(game, schemes.of(game).rating(game, profileId, bests));
            return new StatsView(
                    rating.rating(),
                    rating.rank(),
                    bests.matchesOf(profileId),
                    game.levels().stream()
                            .map(level -> levelStats(level, bests.of(profileId)))
                            .toList());
        });
    }

    public StatsView of(Game game, int profileId) {
        StatsView stats = ofAnyId(game, profileId);
        if (stats.matches() == 0 && players.find(game, List.of(profileId)).isEmpty()) {
            throw PlayerLookup.unknown(profileId);
        }
        return stats;
    }

    private static StatsView.LevelStats levelStats(Level level, List<LevelBest> bests) {
        Optional<LevelBest> best =
                bests.stream().filter(each -> each.level() == level.checksum()).findFirst();
        return new StatsView.LevelStats(
                level.name(),
                Level.hex(level.checksum()),
                best.map(LevelBest::score).orElse(0L),
                best.map(LevelBest::combo).orElse(0L));
    }
}

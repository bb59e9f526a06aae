package dev.rejoin.match.board;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.entry.BoardPeriod;
import dev.rejoin.match.entry.EntryTable;
import dev.rejoin.match.entry.RankingKey;
import dev.rejoin.match.entry.StoredEntry;
import dev.rejoin.match.rating.BestsReader;
import dev.rejoin.match.rating.LevelMarks;
import dev.rejoin.match.rating.PlayerStanding;
import dev.rejoin.match.rating.RatingScheme;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Reads what the boards in memory are made of, a bounded page at a time. */
@Component
class BoardSource {

    /** Each query is this short, so the driver never holds a whole table and no connection is held for long. */
    private static final int PLAYERS_PER_PAGE = 1000;

    private static final int ENTRIES_PER_PAGE = 10_000;

    private final GameDatabase database;
    private final BestsReader reader;
    private final EntryTable entries;
    private final RevisionCounter revisionCounter;

    BoardSource(GameDatabase database, BestsReader reader, EntryTable entries, RevisionCounter revisionCounter) {
        this.database = database;
        this.revisionCounter = revisionCounter;
        this.reader = reader;
        this.entries = entries;
    }

    long settledRevision(Game game) {
        return revisionCounter.settled(game);
    }

    Map<Integer, LevelMarks> marks(Game game) {
        return database.read(game, reader::marks);
    }

    /** It may miss a player who moves up meanwhile, whose standing then has changed. */
    Ranking load(Game game, RankingKey key) {
        Ranking ranking = new Ranking(new PlayerRowIndex());
        List<StoredEntry> page = List.of();
        do {
            StoredEntry after = page.isEmpty() ? null : page.get(page.size() - 1);
            page = database.read(game, () -> entries.page(key, after, ENTRIES_PER_PAGE));
            page.forEach(entry -> ranking.put(entry.player(), entry.merit(), entry.revision()));
        } while (page.size() == ENTRIES_PER_PAGE);
        return ranking;
    }

    /** Gives the standings that have changed after one, in pages that are not empty. */
    void standingsAfter(Game game, RatingScheme scheme, PlayerStanding first, Consumer<List<PlayerStanding>> taker) {
        List<PlayerStanding> page = List.of();
        do {
            PlayerStanding after = page.isEmpty() ? first : page.get(page.size() - 1);
            page = database.read(game, () -> reader.standingsAfter(scheme, after, PLAYERS_PER_PAGE));
            if (!page.isEmpty()) {
                taker.accept(page);
            }
        } while (page.size() == PLAYERS_PER_PAGE);
    }

    List<StoredEntry> entriesOf(Game game, List<Integer> players, Set<BoardPeriod> periods) {
        return periods.isEmpty() ? List.of() : database.read(game, () -> entries.of(players, periods));
    }
}

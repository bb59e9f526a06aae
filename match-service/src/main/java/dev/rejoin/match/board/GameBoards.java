package dev.rejoin.match.board;

import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.entry.BoardFiller;
import dev.rejoin.match.entry.BoardPeriod;
import dev.rejoin.match.entry.RankingKey;
import dev.rejoin.match.entry.StoredBoard;
import dev.rejoin.match.rating.LevelMarks;
import dev.rejoin.match.rating.PlayerStanding;
import dev.rejoin.match.rating.RatingScale;
import dev.rejoin.match.rating.RatingScheme;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One game's boards on this replica, and how far they have followed the database. Each is loaded when it is first asked
 * for, and from then on takes the players whose standings change. One thread at a time may use this.
 */
final class GameBoards {

    /** So few players are rated again in less time than a query takes, so their board need never be stale. */
    static final int FEW_PLAYERS = 2000;

    private static final Duration MAX_STALENESS = Duration.ofSeconds(10);

    private final BoardSource source;
    private final BoardFiller filler;
    private final RatingScheme scheme;
    private final LoadedRankings rankings = new LoadedRankings();
    private final Map<Board.Rule, StoredBoard> filled = new HashMap<>();
    private volatile @Nullable RatingBoard ratings;
    private Map<Integer, LevelMarks> marks = Map.of();
    /** Every change up to this one is taken in. Later ones may be too, and are read again until they are settled. */
    private long revision = -1;

    private Instant caughtUpAt = Instant.EPOCH;

    /** When the rating board was last known to be exact. */
    private Instant exactAt = Instant.EPOCH;

    GameBoards(BoardSource source, BoardFiller filler, RatingScheme scheme) {
        this.source = source;
        this.filler = filler;
        this.scheme = scheme;
    }

    /** Takes in all up to the head revision that was committed when it was read. */
    void catchUp(Game game, long head, Instant readAt) {
        if (revision < 0) {
            revision = source.settledRevision(game);
        }
        caughtUpAt = readAt;
        boolean behind = head > revision;
        long settled = behind ? source.settledRevision(game) : revision;
        if (behind) {
            forgetDroppedBoards(game);
        }
        if (ratings != null) {
            marks = behind ? source.marks(game) : marks;
            behind |= updateScale(game, ratings);
        }
        if (behind) {
            takeChanges(game);
            revision = Math.max(revision, settled);
        }
        if (ratings == null || !ratings.isStale()) {
            exactAt = readAt;
        }
    }

    /** Makes the rating board exact by the scale last seen. It asks the database nothing. */
    void rerate() {
        if (ratings != null && ratings.isStale()) {
            ratings.rerate();
            exactAt = caughtUpAt;
        }
    }

    /** This alone may be asked by any thread. */
    boolean holdsRatings() {
        return ratings != null;
    }

    boolean holds(BoardId id) {
        Board board = id.board();
        if (board == null) {
            return holdsRatings();
        }
        StoredBoard stored = filled.get(board.rule());
        return stored != null && rankings.holds(stored.key(id.period(), id.level()));
    }

    Ranking ranking(Game game, BoardId id, Instant now) {
        Board board = id.board();
        if (board == null) {
            return ratingBoard(game, now);
        }
        RankingKey key = filled.computeIfAbsent(board.rule(), rule -> filler.filled(game, board))
                .key(id.period(), id.level());
        boolean loading = !rankings.holds(key);
        Ranking ranking = load(game, key, now);
        if (loading && rankings.holds(key)) {
            takeChanges(game);
        }
        return ranking;
    }

    /** Loads a board, and the {@link #derivedRatings} that its pages show. */
    Ranking rankingWithRatings(Game game, BoardId id, Instant now) {
        Ranking ranking = ranking(game, id, now);
        if (ratings == null && scheme.scale(game, source.marks(game)).rates()) {
            ratingBoard(game, now);
        }
        return ranking;
    }

    /** Everyone's rating, if the rating board has been loaded and derives them. That spares a page its costliest query. */
    Optional<IntUnaryOperator> derivedRatings() {
        return Optional.ofNullable(ratings)
                .filter(board -> board.scale().rates())
                .map(board -> board::ratingOf);
    }

    private Ranking ratingBoard(Game game, Instant now) {
        if (ratings == null) {
            RatingBoard loaded = new RatingBoard(scheme.ratingColumn() != null);
            marks = source.marks(game);
            updateScale(game, loaded);
            source.standingsAfter(game, scheme, PlayerStanding.after(-1), loaded::replace);
            ratings = loaded;
            takeChanges(game);
        }
        RatingBoard board = ratings;
        // Normally the job has done this. It cannot have when this request is the first in a while to see a new mark.
        if (board.players() <= FEW_PLAYERS || !now.isBefore(exactAt.plus(MAX_STALENESS))) {
            rerate();
        }
        return board.ranking();
    }

    /** Whether the scale is a new one. */
    private boolean updateScale(Game game, RatingBoard board) {
        RatingScale scale = scheme.scale(game, marks);
        if (scale.equals(board.scale())) {
            return false;
        }
        List<RatingBoard.MarkedRanking> sources = new ArrayList<>();
        scale.marks().forEach((level, ofLevel) -> {
            sources.add(new RatingBoard.MarkedRanking(allTime(game, StoredBoard.SCORE, level), ofLevel.score()));
            sources.add(new RatingBoard.MarkedRanking(allTime(game, StoredBoard.COMBO, level), ofLevel.combo()));
        });
        board.setScale(scale, sources);
        return true;
    }

    private Ranking allTime(Game game, StoredBoard board, int level) {
        return load(game, board.key(BoardPeriod.ALL_TIME, level), caughtUpAt);
    }

    private Ranking load(Game game, RankingKey key, Instant now) {
        return rankings.get(key, BoardPeriod.at(now), unused -> source.load(game, key));
    }

    /** A dropped board's number is never used again, even if its rule comes back. */
    private void forgetDroppedBoards(Game game) {
        if (!List.of(StoredBoard.SCORE, StoredBoard.COMBO).containsAll(filled.values())) {
            List<StoredBoard> stored = filler.stored(game);
            filled.values().retainAll(stored);
            rankings.retainBoards(stored.stream().map(StoredBoard::number).collect(Collectors.toSet()));
        }
    }

    /** Entries read here may be newer than their standing. That player then comes up again, which does no harm. */
    private void takeChanges(Game game) {
        source.standingsAfter(game, scheme, PlayerStanding.after(revision), changed -> {
            List<Integer> players = changed.stream().map(PlayerStanding::player).toList();
            rankings.replace(players, source.entriesOf(game, players, rankings.periods()));
            if (ratings != null) {
                ratings.replace(changed);
            }
        });
    }
}

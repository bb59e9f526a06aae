package dev.rejoin.match.play;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.entry.FinishedMatch;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.rating.RatingScheme;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.Score;
import dev.rejoin.match.rating.UnrankedReason;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides which rows of a result count, and for what. Call it inside a write that has its revision. */
@Component
class ResultJudge {

    static final int MIN_ACCOUNTS = 2;

    /** In the order in which a board asks, so a later one came nearer to counting. */
    private static final List<UnrankedReason> BOARD_REASONS = List.of(
            UnrankedReason.GAME_NOT_RANKED,
            UnrankedReason.LEVEL_NOT_RANKED,
            UnrankedReason.MODE_NOT_RANKED,
            UnrankedReason.TOO_FEW_PLAYERS,
            UnrankedReason.NO_RANKED_STAT,
            UnrankedReason.STAT_OUT_OF_BOUNDS);

    private final RatingSchemes schemes;
    private final MatchPace pace;

    /**
     * @param all the rows to store
     * @param confirmed those of them whose players confirmed the match
     */
    record Rows(List<Score> all, List<Score> confirmed, Map<Integer, KnownPlayer> players) {
        long accountOf(Score score) {
            return requireNonNull(players.get(score.profile())).accountId();
        }
    }

    /**
     * @param reason null if any row counts
     * @param contenders those that the scheme rates against each other
     * @param counted those that the scheme or a board of the game file takes
     * @param eligible those that any board may take, now or once it is added
     */
    record Verdict(
            FinishedMatch match,
            @Nullable UnrankedReason reason,
            List<Score> contenders,
            List<Score> counted,
            List<Score> eligible) {
        static Verdict nothingCounts(FinishedMatch match, UnrankedReason reason) {
            return new Verdict(match, reason, List.of(), List.of(), List.of());
        }
    }

    ResultJudge(RatingSchemes schemes, MatchPace pace) {
        this.schemes = schemes;
        this.pace = pace;
    }

    Verdict judge(Game game, Match match, long revision, ResultRecorder.Result result, Rows rows) {
        int accounts = accountsPresent(result, rows);
        Function<RatingRules.@Nullable Scheme, FinishedMatch> ratedBy =
                scheme -> new FinishedMatch(match.level(), match.mode(), accounts, scheme, revision, result.at());
        RatingScheme scheme = schemes.of(game);
        UnrankedReason unrated = result.cheats() ? UnrankedReason.CHEATS_ON : whyUnrated(game, match, rows.all());
        List<Score> contenders = scheme.contenders(rows.confirmed(), rows::accountOf);
        if (unrated == null && (accounts < MIN_ACCOUNTS || contenders.isEmpty())) {
            unrated = UnrankedReason.TOO_FEW_PLAYERS;
        }
        if (unrated == UnrankedReason.CHEATS_ON || unrated == UnrankedReason.SCORE_OVER_CAP) {
            return Verdict.nothingCounts(ratedBy.apply(null), unrated);
        }
        if (unrated != null) {
            List<Score> reported = reportedAmong(rows.confirmed(), result);
            return byBoards(game, ratedBy.apply(null), unrated, reported, inPace(reported, rows, result, false));
        }
        // A player who is too fast is still an opponent, or a loser could cancel the match that way.
        List<Score> counted = inPace(contenders, rows, result, true);
        return counted.isEmpty()
                ? Verdict.nothingCounts(ratedBy.apply(null), UnrankedReason.TOO_FAST)
                : new Verdict(ratedBy.apply(scheme.name()), null, contenders, counted, reportedAmong(counted, result));
    }

    /** The first reason that the game file gives as it is now, or null. A game without levels ranks all. */
    private @Nullable UnrankedReason whyUnrated(Game game, Match match, List<Score> scores) {
        RatingRules rules = game.rating();
        String mode = match.mode();
        if (!schemes.of(game).ratesResults()) {
            return UnrankedReason.GAME_NOT_RANKED;
        }
        if (!game.levels().isEmpty() && game.level(match.level()).isEmpty()) {
            return UnrankedReason.LEVEL_NOT_RANKED;
        }
        if (mode != null && !rules.modes().isEmpty() && rules.modes().stream().noneMatch(mode::equalsIgnoreCase)) {
            return UnrankedReason.MODE_NOT_RANKED;
        }
        boolean overCap = scores.stream().anyMatch(score -> Math.max(score.score(), score.combo()) > rules.maxScore());
        return overCap ? UnrankedReason.SCORE_OVER_CAP : null;
    }

    /** The row that a scheme makes up for a leaver has a score of 0, which would lead an ascending board. */
    private static List<Score> reportedAmong(List<Score> scores, ResultRecorder.Result result) {
        return scores.stream().filter(result.scores()::contains).toList();
    }

    private static int accountsPresent(ResultRecorder.Result result, Rows rows) {
        Set<Long> present = new HashSet<>();
        rows.confirmed().forEach(score -> present.add(rows.accountOf(score)));
        rows.players().values().stream()
                .filter(player ->
                        !rows.confirmed().isEmpty() && result.opponents().contains(player.id()))
                .forEach(player -> present.add(player.accountId()));
        return present.size();
    }

    private List<Score> inPace(List<Score> scores, Rows rows, ResultRecorder.Result result, boolean rated) {
        Set<Long> tooFast = pace.tooFastFor(
                scores.stream().map(rows::accountOf).collect(Collectors.toSet()), result.from(), result.at(), rated);
        return scores.stream()
                .filter(score -> !tooFast.contains(rows.accountOf(score)))
                .toList();
    }

    /** For a match that the scheme does not rate. */
    private static Verdict byBoards(
            Game game, FinishedMatch match, UnrankedReason unrated, List<Score> confirmed, List<Score> eligible) {
        List<Score> wanted = confirmed.stream()
                .filter(score -> game.boards().stream().anyMatch(board -> whyNotOn(game, board, match, score) == null))
                .toList();
        List<Score> counted = wanted.stream().filter(eligible::contains).toList();
        UnrankedReason reason = unrated;
        if (!wanted.isEmpty()) {
            reason = counted.isEmpty() ? UnrankedReason.TOO_FAST : null;
        } else if (unrated == UnrankedReason.GAME_NOT_RANKED && !game.boards().isEmpty()) {
            reason = confirmed.stream()
                    .flatMap(score -> game.boards().stream().map(board -> whyNotOn(game, board, match, score)))
                    .filter(Objects::nonNull)
                    .max(Comparator.comparingInt(BOARD_REASONS::indexOf))
                    .orElse(UnrankedReason.TOO_FEW_PLAYERS);
        }
        return new Verdict(match, reason, List.of(), counted, eligible);
    }

    /** A board per level stores every level's entries, but shows only those of the game file. */
    private static @Nullable UnrankedReason whyNotOn(Game game, Board board, FinishedMatch match, Score score) {
        return board.rule().perLevel() && game.level(match.level()).isEmpty()
                ? UnrankedReason.LEVEL_NOT_RANKED
                : match.whyNotOn(board.rule(), score);
    }
}

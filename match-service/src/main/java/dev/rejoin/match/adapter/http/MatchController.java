package dev.rejoin.match.adapter.http;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.match.play.MatchCancelling;
import dev.rejoin.match.play.MatchService;
import dev.rejoin.match.play.MatchView;
import dev.rejoin.match.play.ResultService;
import dev.rejoin.match.rating.LevelParser;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.Score;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/matches")
class MatchController {
    private final MatchService matches;
    private final ResultService results;
    private final MatchCancelling cancelling;
    private final RatingSchemes schemes;

    record MatchRequest(
            @Nullable JsonNode level,
            @Nullable List<Integer> players,
            @Nullable String mode,
            @Nullable String server) {}

    record ResultRequest(@Nullable List<ScoreRequest> scores) {}

    record ScoreRequest(
            @Nullable Integer profile,
            @Nullable Long score,
            @Nullable Long combo,
            @Nullable JsonNode team,
            @Nullable Integer place,
            @Nullable Map<String, @Nullable Long> stats) {}

    MatchController(MatchService matches, ResultService results, MatchCancelling cancelling, RatingSchemes schemes) {
        this.matches = matches;
        this.results = results;
        this.cancelling = cancelling;
        this.schemes = schemes;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    MatchView start(Caller caller, @Nullable RequestKey key, @RequestBody MatchRequest request) {
        String named = textOf("level", request.level());
        int level = named == null && caller.game().levels().isEmpty() ? 0 : LevelParser.checksumOf(named);
        return matches.start(
                caller, new MatchService.Plan(level, request.players(), request.mode(), request.server()), key);
    }

    @GetMapping
    Page<MatchView> list(Game game, @RequestParam int profile, Paging paging) {
        return matches.of(game, profile, paging);
    }

    @GetMapping("/{id}")
    MatchView get(Game game, @PathVariable String id) {
        return matches.get(game, id);
    }

    @PutMapping("/{id}/confirmation")
    MatchView confirm(Caller caller, @PathVariable String id) {
        return matches.confirm(caller, id);
    }

    @PutMapping("/{id}/cancellation")
    ResponseEntity<MatchView> cancel(Caller caller, @PathVariable String id) {
        MatchView match = cancelling.cancel(caller, id);
        return ResponseEntity.status(match.finishedAt() == null ? HttpStatus.ACCEPTED : HttpStatus.OK)
                .body(match);
    }

    @PutMapping("/{id}/result")
    MatchView report(Caller caller, @PathVariable String id, @RequestBody ResultRequest request) {
        List<Score> scores = new ArrayList<>();
        for (ScoreRequest given : InputChecks.required("scores", request.scores())) {
            String field = "scores[" + scores.size() + "]";
            InputChecks.required(field, given);
            scores.add(new Score(
                    InputChecks.profileId(field + ".profile", given.profile()),
                    needsScore(caller.game(), given)
                            ? InputChecks.required(field + ".score", given.score())
                            : requireNonNullElse(given.score(), 0L),
                    requireNonNullElse(given.combo(), 0L),
                    textOf(field + ".team", given.team()),
                    given.place(),
                    statsOf(given)));
        }
        return results.report(caller, id, scores);
    }

    /** Where a missing score taken as 0 would spoil a board, or would decide who won. */
    private boolean needsScore(Game game, ScoreRequest row) {
        boolean onOwnBoard = game.boards().stream()
                .anyMatch(board ->
                        !board.equals(Board.SCORE) && board.rule().stat().equals("score"));
        return onOwnBoard || (schemes.of(game).ratesResults() && row.place() == null);
    }

    /** A null counts as absent. */
    private static Map<String, Long> statsOf(ScoreRequest row) {
        Map<String, Long> stats = new HashMap<>();
        if (row.stats() != null) {
            row.stats().forEach((name, value) -> stats.compute(name, (unused, none) -> value));
        }
        return stats;
    }

    private static @Nullable String textOf(String field, @Nullable JsonNode value) {
        if (value == null || value.isNull()) {
            return null;
        }
        if (!value.isString() && !value.isIntegralNumber()) {
            throw Refusal.invalid("'" + field + "' must be a string or a whole number.");
        }
        return value.asString();
    }
}

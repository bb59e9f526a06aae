package dev.rejoin.match.play;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.match.rating.Levels;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.live.Caller;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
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
    private final Matches matches;
    private final Results results;

    record MatchRequest(
            @Nullable JsonNode level,
            @Nullable List<Integer> players,
            @Nullable String mode,
            @Nullable String server) {}

    record ResultRequest(@Nullable List<ScoreRequest> scores) {}

    record ScoreRequest(
            @Nullable Integer profile,
            @Nullable Long score,
            @Nullable Long combo) {}

    MatchController(Matches matches, Results results) {
        this.matches = matches;
        this.results = results;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    MatchView start(Caller caller, @Nullable RequestKey key, @RequestBody MatchRequest request) {
        int level = Levels.checksumOf(textOf(request.level()));
        return matches.start(caller, new Matches.Plan(level, request.players(), request.mode(), request.server()), key);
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

    @PutMapping("/{id}/result")
    MatchView report(Caller caller, @PathVariable String id, @RequestBody ResultRequest request) {
        List<Score> scores = new ArrayList<>();
        for (ScoreRequest given : Input.required("scores", request.scores())) {
            String field = "scores[" + scores.size() + "]";
            Input.required(field, given);
            scores.add(new Score(
                    Input.profileId(field + ".profile", given.profile()),
                    Input.required(field + ".score", given.score()),
                    requireNonNullElse(given.combo(), 0L)));
        }
        return results.report(caller, id, scores);
    }

    private static @Nullable String textOf(@Nullable JsonNode level) {
        if (level == null || level.isNull()) {
            return null;
        }
        if (!level.isString() && !level.isIntegralNumber()) {
            throw Refusal.invalid("'level' must be a string or a whole number.");
        }
        return level.asString();
    }
}

package dev.rejoin.match.play;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.serverkey.ServerKey;
import dev.rejoin.match.entry.BoardWriter;
import dev.rejoin.match.entry.FinishedMatch;
import dev.rejoin.match.frag.FragAttribution;
import dev.rejoin.match.frag.FragSource;
import dev.rejoin.match.frag.FragsScheme;
import dev.rejoin.match.frag.Kill;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.Score;
import dev.rejoin.match.rating.StandingWriter;
import dev.rejoin.match.rating.UnrankedReason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides whether an uploaded match is ranked, has its frags counted, and stores it. Call it inside a write. */
@Component
class ScoreboardRecorder {
    /** Beyond one a second, which nobody keeps up: a rocket can kill several at once. */
    private static final int BURST_FRAGS = 10;

    private static final int MAX_FRAGS = 1000;

    private final MatchStore store;
    private final RatingSchemes schemes;
    private final FragsScheme frags;
    private final StandingWriter standings;
    private final BoardWriter boards;
    private final MatchAnnouncer announcer;

    /**
     * @param player null unless they are proved to have been there
     * @param longestStay how much of the match they can have played, by Rejoin's own clock
     */
    record Seat(Scoreboard.Line line, @Nullable KnownPlayer player, Duration longestStay) {
        private FragAttribution.Totals totals() {
            return new FragAttribution.Totals(
                    player, line.team(), line.kills(), line.teamKills(), line.deaths(), line.suicides(), (int)
                            Math.min(MAX_FRAGS, possibleIn(longestStay)));
        }
    }

    ScoreboardRecorder(
            MatchStore store,
            RatingSchemes schemes,
            FragsScheme frags,
            StandingWriter standings,
            BoardWriter boards,
            MatchAnnouncer announcer) {
        this.store = store;
        this.schemes = schemes;
        this.frags = frags;
        this.standings = standings;
        this.boards = boards;
        this.announcer = announcer;
    }

    UploadedMatches.Recorded record(
            Game game, long revision, Match unsaved, UploadedMatches.Upload upload, List<Seat> seats, Instant now) {
        ServerKey key = upload.key();
        Map<Integer, Scoreboard.Line> lines = new LinkedHashMap<>();
        for (Seat seat : seats) {
            if (seat.player() != null) {
                lines.put(seat.player().id(), seat.line());
            }
        }
        List<Integer> players = List.copyOf(lines.keySet());
        Match match = store.add(unsaved, players, Set.copyOf(players));

        UnrankedReason reason = whyUnranked(game, upload, seats);
        int claimed = seats.stream().mapToInt(seat -> seat.line().kills()).sum();
        FragsScheme.Change change;
        if (reason == null) {
            List<Kill> kills =
                    FragAttribution.kills(seats.stream().map(Seat::totals).toList());
            FragSource source = new FragSource(match.number(), key.host().id(), key.address(), now);
            change = frags.award(game, revision, source, players, kills);
            standings.countMatch(revision, players);
            frags.meter(game, "not-admitted", claimed - kills.size());
        } else {
            Map<Integer, Rating> ratings = schemes.ratings(game, players);
            change = new FragsScheme.Change(ratings, ratings);
            frags.meter(game, key.trusted() ? "not-admitted" : "untrusted", claimed);
        }

        List<MatchView.Outcome> outcomes = new ArrayList<>();
        Map<Integer, Integer> earned = new HashMap<>();
        lines.forEach((player, line) -> {
            int rating = requireNonNull(change.after().get(player)).rating();
            outcomes.add(new MatchView.Outcome(line.score(player), reason == null, rating));
            earned.put(
                    player, rating - requireNonNull(change.before().get(player)).rating());
        });
        FinishedMatch facts = new FinishedMatch(
                match.level(),
                match.mode(),
                accountsOf(seats),
                reason == null ? game.rating().scheme() : null,
                revision,
                now);
        List<Score> eligible = reason == null
                ? outcomes.stream().map(MatchView.Outcome::reported).toList()
                : List.of();
        boards.add(game, match.publicId(), facts, eligible);
        store.setOutcomes(match, outcomes, eligible, now);
        match.finish(facts, reason, upload.from());
        MatchView view = store.view(game, match);
        announcer.countStart(game);
        announcer.finished(game, view, players, change.before(), change.after());
        return new UploadedMatches.Recorded(view, earned);
    }

    private static @Nullable UnrankedReason whyUnranked(Game game, UploadedMatches.Upload upload, List<Seat> seats) {
        if (!game.rating().takesFrags()) {
            return UnrankedReason.GAME_NOT_RANKED;
        }
        if (!upload.key().trusted()) {
            return UnrankedReason.SERVER_NOT_TRUSTED;
        }
        if (seats.stream()
                .anyMatch(
                        seat -> seat.line().kills() > possibleIn(upload.board().duration()))) {
            return UnrankedReason.SCORE_OVER_CAP;
        }
        return accountsOf(seats) < ResultJudge.MIN_ACCOUNTS ? UnrankedReason.TOO_FEW_PLAYERS : null;
    }

    private static int accountsOf(List<Seat> seats) {
        return (int) seats.stream()
                .map(Seat::player)
                .filter(Objects::nonNull)
                .map(KnownPlayer::accountId)
                .distinct()
                .count();
    }

    private static long possibleIn(Duration time) {
        return BURST_FRAGS + Math.max(0, time.toSeconds());
    }
}

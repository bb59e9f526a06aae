package dev.rejoin.match.play;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.BestsWriter;
import dev.rejoin.match.rating.PromotionNotifier;
import dev.rejoin.match.rating.RatingReader;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Takes a match's result, once. */
@Service
public class ResultService {
    private final GameDatabase database;
    private final MatchStore store;
    private final ParticipantTable participantTable;
    private final PlayerTable copies;
    private final MatchPace pace;
    private final RevisionCounter revisionCounter;
    private final BestsWriter bests;
    private final RatingReader ratingReader;
    private final PromotionNotifier promotions;
    private final DurableEvents events;
    private final Limits limits;
    private final MeterRegistry meters;
    private final Clock clock;

    /**
     * What a host reports, from where and when.
     *
     * @param opponents players who make it a match even without a score, which a game may not have for one who left
     */
    record Result(List<Score> scores, Set<Integer> opponents, boolean cheats, InetAddress from, Instant at) {}

    ResultService(
            GameDatabase database,
            MatchStore store,
            ParticipantTable participantTable,
            PlayerTable copies,
            MatchPace pace,
            RevisionCounter revisionCounter,
            BestsWriter bests,
            RatingReader ratingReader,
            PromotionNotifier promotions,
            DurableEvents events,
            Limits limits,
            MeterRegistry meters,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.participantTable = participantTable;
        this.copies = copies;
        this.pace = pace;
        this.revisionCounter = revisionCounter;
        this.bests = bests;
        this.ratingReader = ratingReader;
        this.promotions = promotions;
        this.events = events;
        this.limits = limits;
        this.meters = meters;
        this.clock = clock;
    }

    public MatchView report(Caller host, String id, List<Score> scores) {
        check(scores);
        return database.write(host.game(), () -> {
            Match match = store.lock(id);
            if (!Objects.equals(match.host(), host.profileId())) {
                throw Refusal.forbidden("Only the match's host may report its result.");
            }
            return match.isOpen()
                    ? finish(host.game(), match, new Result(scores, Set.of(), false, host.address(), clock.instant()))
                    : repeat(host.game(), match, scores);
        });
    }

    void check(List<Score> scores) {
        InputChecks.list("scores", scores, 0, limits.of(Limit.MATCH_PLAYERS));
        MatchService.requireDistinctProfiles(
                "scores", scores.stream().map(Score::profile).toList());
        for (int i = 0; i < scores.size(); i++) {
            Score score = scores.get(i);
            if (score.score() < 0 || score.combo() < 0) {
                throw Refusal.invalid(
                        "'scores[%d].%s' must not be negative.".formatted(i, score.score() < 0 ? "score" : "combo"));
            }
        }
    }

    /** Call it inside a write, with the match to itself. */
    MatchView finish(Game game, Match match, Result result) {
        // From here to the commit, no other result and no erasure of this game runs.
        long revision = revisionCounter.advance(game);
        List<Participant> listed = participantTable.of(List.of(match));
        Map<Integer, KnownPlayer> known =
                copies.find(listed.stream().map(Participant::player).toList());
        List<Score> scores = withoutErased(result.scores(), known.keySet());
        for (Score score : scores) {
            if (!known.containsKey(score.profile())) {
                throw Refusal.invalid(
                        "'scores' has the profile " + score.profile() + ", which this match does not list.");
            }
        }
        List<Integer> confirmed = listed.stream()
                .filter(Participant::confirmed)
                .map(Participant::player)
                .toList();
        List<Score> vouched = scores.stream()
                .filter(score -> confirmed.contains(score.profile()))
                .toList();
        Function<Score, Long> accountOf =
                score -> requireNonNull(known.get(score.profile())).accountId();
        Set<Long> accounts = vouched.stream().map(accountOf).collect(Collectors.toSet());
        Set<Long> present = new HashSet<>(accounts);
        known.values().stream()
                .filter(player -> !vouched.isEmpty() && result.opponents().contains(player.id()))
                .forEach(player -> present.add(player.accountId()));

        UnrankedReason reason = result.cheats()
                ? UnrankedReason.CHEATS_ON
                : UnrankedReason.judge(game, match.level(), match.mode(), scores, present.size());
        List<Score> counted = List.of();
        if (reason == null) {
            // A player who is too fast is still an opponent, or a loser could cancel the match that way.
            Set<Long> tooFast = pace.tooFastFor(accounts, result.from(), result.at());
            counted = vouched.stream()
                    .filter(score -> !tooFast.contains(accountOf.apply(score)))
                    .toList();
            reason = counted.isEmpty() ? UnrankedReason.TOO_FAST : null;
        }
        List<Integer> scorers = scores.stream().map(Score::profile).toList();
        Map<Integer, Rating> before = ratingReader.ratings(game, scorers);
        if (reason == null) {
            bests.count(revision, match.level(), result.at(), counted);
        }
        Map<Integer, Rating> after = ratingReader.ratings(game, scorers);
        participantTable.setOutcomes(match, outcomes(after, scores, counted), result.at());
        match.finish(revision, reason, result.from(), result.at());

        MatchView view = store.view(game, match);
        events.toPlayers(game, confirmed, Event.of("match.finished").with("match", view));
        promotions.announce(game, before, after);
        String outcome = reason == null ? view.state() : reason.wireName();
        database.afterCommit(meters.counter("rejoin.matches", "game", game.id(), "outcome", outcome)::increment);
        return view;
    }

    private static List<MatchView.Outcome> outcomes(
            Map<Integer, Rating> ratings, List<Score> scores, List<Score> counted) {
        return scores.stream()
                .map(score -> new MatchView.Outcome(
                        score.profile(),
                        score.score(),
                        score.combo(),
                        counted.contains(score),
                        requireNonNull(ratings.get(score.profile())).rating()))
                .toList();
    }

    private MatchView repeat(Game game, Match match, List<Score> reported) {
        MatchView view = store.view(game, match);
        Set<Integer> listed = view.players().stream().map(MatchView.Player::id).collect(Collectors.toSet());
        Set<Score> stored =
                view.scores().stream().map(MatchView.Outcome::reported).collect(Collectors.toSet());
        if (!stored.equals(Set.copyOf(withoutErased(reported, listed)))) {
            throw Refusal.conflict(
                    match.isVoided()
                            ? "An admin has voided this match."
                            : "This match already has a different result.");
        }
        return view;
    }

    /** The host cannot know that a player has erased themselves in the meantime, so that score is passed over. */
    private List<Score> withoutErased(List<Score> scores, Set<Integer> stillListed) {
        return scores.stream()
                .filter(score -> stillListed.contains(score.profile()) || !copies.isErased(score.profile()))
                .toList();
    }
}

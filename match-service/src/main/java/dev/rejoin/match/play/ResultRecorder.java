package dev.rejoin.match.play;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.entry.BoardWriter;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.rating.RankedMatch;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.match.rating.Score;
import dev.rejoin.match.rating.StandingWriter;
import java.net.InetAddress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Has the game's scheme and its boards count a result, and closes the match. */
@Component
class ResultRecorder {

    private final MatchStore store;
    private final StandingWriter standings;
    private final BoardWriter boards;
    private final ResultJudge judge;
    private final RevisionCounter revisionCounter;
    private final RatingSchemes schemes;
    private final MatchAnnouncer announcer;

    /**
     * What a host reports, from where and when.
     *
     * @param opponents players who make it a match even without a score, which a game may not have for one who left
     */
    record Result(List<Score> scores, Set<Integer> opponents, boolean cheats, InetAddress from, Instant at) {}

    ResultRecorder(
            MatchStore store,
            StandingWriter standings,
            BoardWriter boards,
            ResultJudge judge,
            RevisionCounter revisionCounter,
            RatingSchemes schemes,
            MatchAnnouncer announcer) {
        this.store = store;
        this.standings = standings;
        this.boards = boards;
        this.judge = judge;
        this.revisionCounter = revisionCounter;
        this.schemes = schemes;
        this.announcer = announcer;
    }

    /**
     * Inside a write, before it locks the match. From here to the commit, no other result of these accounts runs, and no
     * erasure or voiding of this game. Gives the result's revision.
     */
    long begin(Game game, String matchId) {
        return revisionCounter.advanceForResult(game, MatchStore.checkedId(matchId));
    }

    /** Call it after {@link #begin}, with the match to itself. */
    MatchView finish(Game game, long revision, Match match, Result result) {
        List<Participant> listed = store.participants(match);
        Map<Integer, KnownPlayer> known =
                listed.stream().collect(Collectors.toMap(Participant::player, Participant::known));
        List<Integer> confirmed = listed.stream()
                .filter(Participant::confirmed)
                .map(Participant::player)
                .toList();
        List<Score> scores = rowsToStore(game, result.scores(), known.keySet(), confirmed);
        for (Score score : scores) {
            if (!known.containsKey(score.profile())) {
                throw Refusal.invalid(
                        "'scores' has the profile " + score.profile() + ", which this match does not list.");
            }
        }
        List<Score> ofConfirmed = scores.stream()
                .filter(score -> confirmed.contains(score.profile()))
                .toList();
        ResultJudge.Verdict verdict =
                judge.judge(game, match, revision, result, new ResultJudge.Rows(scores, ofConfirmed, known));

        List<Integer> scorers = scores.stream().map(Score::profile).toList();
        Map<Integer, Rating> before = schemes.ratings(game, scorers);
        if (verdict.match().ratedBy() != null) {
            standings.countMatch(
                    revision, verdict.counted().stream().map(Score::profile).toList());
            schemes.of(game)
                    .count(new RankedMatch(match.number(), result.at(), verdict.contenders(), verdict.counted()));
        }
        boards.add(game, match.publicId(), verdict.match(), verdict.eligible());
        Map<Integer, Rating> after = verdict.match().ratedBy() == null ? before : schemes.ratings(game, scorers);
        Map<Integer, MatchView.Outcome> outcomes = new LinkedHashMap<>();
        for (Score score : scores) {
            int rating = requireNonNull(after.get(score.profile())).rating();
            outcomes.put(
                    score.profile(),
                    new MatchView.Outcome(score, verdict.counted().contains(score), rating));
        }
        store.setOutcomes(match, List.copyOf(outcomes.values()), verdict.eligible(), result.at());
        match.finish(verdict.match(), verdict.reason(), result.from());
        List<Participant> seats = listed.stream()
                .map(seat -> seat.with(outcomes.get(seat.player())))
                .toList();
        MatchView view = store.view(game, match, seats);
        announcer.finished(game, view, confirmed, before, after);
        return view;
    }

    /** The host cannot know that a player has erased themselves in the meantime, so that score is passed over. */
    List<Score> rowsToStore(Game game, List<Score> reported, Set<Integer> stillListed, List<Integer> confirmed) {
        return schemes.of(game).withLeavers(reported, confirmed).stream()
                .filter(score -> stillListed.contains(score.profile()) || !store.isErased(score.profile()))
                .toList();
    }
}

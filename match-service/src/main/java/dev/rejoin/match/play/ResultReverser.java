package dev.rejoin.match.play;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.entry.BoardWriter;
import dev.rejoin.match.play.ParticipantTable.Struck;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.match.rating.StandingWriter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Takes back all that matches have earned. Call it inside a write, with the game and then the matches to itself. */
@Component
class ResultReverser {
    private final MatchStore store;
    private final RevisionCounter revisionCounter;
    private final StandingWriter standings;
    private final BoardWriter boards;
    private final RatingSchemes schemes;
    private final Clock clock;

    ResultReverser(
            MatchStore store,
            RevisionCounter revisionCounter,
            StandingWriter standings,
            BoardWriter boards,
            RatingSchemes schemes,
            Clock clock) {
        this.store = store;
        this.revisionCounter = revisionCounter;
        this.standings = standings;
        this.boards = boards;
        this.schemes = schemes;
        this.clock = clock;
    }

    /** Gives the players whose scores counted until now. */
    List<Integer> reverse(Game game, List<Match> matches) {
        long revision = revisionCounter.advance(game);
        Instant now = clock.instant();
        List<Struck> struck = store.markVoided(matches, now);
        standings.uncount(
                revision,
                struck.stream()
                        .filter(seat -> seat.rated() && seat.counted())
                        .map(Struck::player)
                        .toList());
        boards.rebuild(
                revision,
                struck.stream().map(Struck::player).collect(Collectors.toSet()),
                struck.stream().map(Struck::level).collect(Collectors.toSet()));
        schemes.revoke(game, revision, matches.stream().map(Match::number).toList(), now);

        return struck.stream()
                .filter(Struck::counted)
                .map(Struck::player)
                .distinct()
                .toList();
    }
}

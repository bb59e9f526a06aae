package dev.rejoin.match.skill;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.job.DueGames;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.GameDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Takes voided matches out of the ratings, by rating every later match again. That goes a page at a time from a stored
 * turn, so any replica can carry on. A result that comes meanwhile starts from stale ratings, and is reached in the end.
 */
@Component
class SkillReplay {

    /** The game's results wait for one transaction, so it rates no more matches than this. */
    static final int PAGE = 200;

    private static final int PAGES_PER_RUN = 10;

    private final GameDatabase database;
    private final JdbcClient sql;
    private final SkillHistory history;
    private final RevisionCounter revisionCounter;
    private final DueGames dueGames;
    private final MeterRegistry meters;

    SkillReplay(
            GameDatabase database,
            JdbcClient sql,
            SkillHistory history,
            RevisionCounter revisionCounter,
            DueGames dueGames,
            MeterRegistry meters) {
        this.database = database;
        this.sql = sql;
        this.history = history;
        this.revisionCounter = revisionCounter;
        this.dueGames = dueGames;
        this.meters = meters;
    }

    /** Call it inside a write that has its revision, whatever the game's scheme is now. The first page is part of it. */
    void revokeMatches(Game game, long revision, List<Long> matches) {
        history.publish(revision, history.remove(matches));
        if (replayPage(game, revision)) {
            dueGames.wakeAfterCommit(game);
        }
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void carryOn() {
        dueGames.visit(game -> game.rating().scheme() == RatingRules.Scheme.GLICKO_2, game -> {
            boolean more = database.read(game, this::nextTurn).isPresent();
            for (int page = 0; more && page < PAGES_PER_RUN; page++) {
                more = database.write(game, () -> replayPage(game, revisionCounter.advance(game)));
            }
            return more ? Instant.MIN : Instant.MAX;
        });
    }

    /** Whether there may be more. */
    private boolean replayPage(Game game, long revision) {
        Long first = nextTurn().orElse(null);
        if (first == null) {
            return false;
        }
        List<SkillHistory.Turn> page = history.from(first, PAGE);
        SkillTally tally = new SkillTally(history.latestBefore(first, playersOf(page)));
        List<SkillHistory.Turn> changed = new ArrayList<>();
        for (SkillHistory.Turn turn : page) {
            List<SkillSeat> seats = tally.rate(turn.day(), turn.seats());
            if (!seats.equals(turn.seats())) {
                changed.add(new SkillHistory.Turn(turn.turn(), turn.day(), seats));
            }
        }
        history.rewrite(changed);
        history.publish(revision, playersOf(changed));
        boolean more = page.size() == PAGE;
        sql.sql("UPDATE match.ledger SET skill_replay = ?")
                .param(more ? page.get(PAGE - 1).turn() + 1 : null)
                .update();
        database.afterCommit(() ->
                meters.counter("rejoin.matches.replayed", "game", game.id()).increment(page.size()));
        return more;
    }

    private Optional<Long> nextTurn() {
        return sql.sql("SELECT skill_replay FROM match.ledger WHERE skill_replay IS NOT NULL")
                .query((row, number) -> row.getLong(1))
                .optional();
    }

    private static List<Integer> playersOf(List<SkillHistory.Turn> turns) {
        return turns.stream()
                .flatMap(turn -> turn.seats().stream())
                .map(SkillSeat::player)
                .filter(Objects::nonNull)
                .toList();
    }
}

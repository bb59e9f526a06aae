package dev.rejoin.match.play;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Takes a whole match at once from a host that has no login. So the limit falls on its address. */
@Service
public class ReportedMatches {
    private final GameDatabase database;
    private final MatchRepository repository;
    private final MatchStore store;
    private final ParticipantTable participantTable;
    private final PlayerLookup players;
    private final ResultService results;
    private final Limits limits;
    private final RateLimiter limiter;
    private final MeterRegistry meters;

    /**
     * @param id the same for a repeat, and in the form of {@link Ids#random}
     * @param confirmed those who have proved that they took part
     */
    public record Report(
            String id,
            InetAddress from,
            Instant receivedAt,
            int level,
            @Nullable String mode,
            boolean cheats,
            List<Integer> listed,
            Set<Integer> confirmed,
            List<Score> scores) {}

    ReportedMatches(
            GameDatabase database,
            MatchRepository repository,
            MatchStore store,
            ParticipantTable participantTable,
            PlayerLookup players,
            ResultService results,
            Limits limits,
            RateLimiter limiter,
            MeterRegistry meters) {
        this.database = database;
        this.repository = repository;
        this.store = store;
        this.participantTable = participantTable;
        this.players = players;
        this.results = results;
        this.limits = limits;
        this.limiter = limiter;
        this.meters = meters;
    }

    /** False for a repeat, which changes nothing. Profiles that do not exist are left out. */
    public boolean record(Game game, Report report) {
        InputChecks.list("players", report.listed(), 1, limits.of(Limit.MATCH_PLAYERS));
        String mode = InputChecks.optionalLine("mode", report.mode(), limits.of(Limit.MODE_LENGTH));
        results.check(report.scores());
        Map<Integer, KnownPlayer> known = players.find(game, report.listed());
        return database.write(game, () -> {
            if (repository.findByPublicId(report.id()).isPresent()) {
                return false;
            }
            limiter.take(Rate.MATCHES_PER_ADDRESS, report.from());
            Match match = store.add(
                    new Match(report.id(), null, report.from(), report.level(), mode, null, report.receivedAt()),
                    report.listed().stream().filter(known::containsKey).toList());
            known.values().stream()
                    .filter(player -> report.confirmed().contains(player.id()))
                    .forEach(player -> participantTable.confirm(match, player.id()));
            List<Score> scores = report.scores().stream()
                    .filter(score -> known.containsKey(score.profile()))
                    .toList();
            results.finish(
                    game,
                    match,
                    new ResultService.Result(
                            scores, report.confirmed(), report.cheats(), report.from(), report.receivedAt()));
            database.afterCommit(meters.counter("rejoin.matches.started", "game", game.id())::increment);
            return true;
        });
    }
}

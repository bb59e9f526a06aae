package dev.rejoin.match.frag;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Finds and voids frags, from heartbeats and matches alike. Their killers lose exactly what they earned. */
@Service
public class FragVoiding {
    /** The game's results wait for one transaction, so it takes no more rows than this. */
    static final int BATCH = 5000;

    private final GameDatabase database;
    private final RevisionCounter revisionCounter;
    private final FragLog log;
    private final FragsScheme scheme;
    private final AuditRecorder audit;
    private final Limits limits;
    private final Clock clock;

    public record Voided(long frags, long earned) {
        private Voided plus(List<FragLog.Entry> entries) {
            return new Voided(
                    frags + entries.stream().mapToLong(FragLog.Entry::frags).sum(),
                    earned + entries.stream().mapToLong(FragLog.Entry::earned).sum());
        }
    }

    record Details(
            @JsonUnwrapped FragFilter filter,
            @JsonUnwrapped Voided voided,
            List<Integer> players,
            @Nullable String reason) {}

    FragVoiding(
            GameDatabase database,
            RevisionCounter revisionCounter,
            FragLog log,
            FragsScheme scheme,
            AuditRecorder audit,
            Limits limits,
            Clock clock) {
        this.database = database;
        this.revisionCounter = revisionCounter;
        this.log = log;
        this.scheme = scheme;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    /** The newest first. */
    public Page<FragLog.Entry> list(Game game, FragFilter filter, Paging paging) {
        return database.read(game, () -> log.latest(filter, paging));
    }

    /** Gives those that were not void before. After a failure, a second call does the rest. A moderator's leaves an admin's frags alone. */
    public Voided voidAll(Actor actor, FragFilter filter, @Nullable String reason) {
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        if (filter.target() == null) {
            throw Refusal.invalid("Give a 'host', a 'killer' or a 'victim'.");
        }
        actor.requireMayActOn(filter.host(), null);
        actor.requireMayActOn(filter.killer(), null);
        Voided voided = new Voided(0, 0);
        List<FragLog.Entry> batch;
        do {
            batch = database.write(actor.game(), () -> voidBatch(actor, filter, reason));
            voided = voided.plus(batch);
        } while (batch.size() == BATCH);
        return voided;
    }

    private List<FragLog.Entry> voidBatch(Actor actor, FragFilter filter, @Nullable String reason) {
        Game game = actor.game();
        long revision = revisionCounter.advance(game);
        List<FragLog.Entry> batch = log.markVoided(filter, actor.profilesOffLimits(), BATCH);
        if (!batch.isEmpty()) {
            scheme.takeBack(game, revision, batch, clock.instant());
            List<Integer> killers = batch.stream()
                    .map(FragLog.Entry::killer)
                    .distinct()
                    .sorted()
                    .toList();
            audit.record(
                    actor,
                    "void-frags",
                    filter.target(),
                    new Details(filter, new Voided(0, 0).plus(batch), killers, reason));
        }
        return batch;
    }
}

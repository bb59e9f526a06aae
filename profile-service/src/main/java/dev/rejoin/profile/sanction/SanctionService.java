package dev.rejoin.profile.sanction;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.SanctionTarget;
import dev.rejoin.profile.session.SessionRevoker;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Imposes and lifts bans and mutes. */
@Service
public class SanctionService {
    private final GameDatabase database;
    private final SanctionStore store;
    private final AccountLocks locks;
    private final SessionRevoker sessions;
    private final AuditRecorder audit;
    private final Limits limits;
    private final Clock clock;

    public record Order(
            @Nullable Integer profile,
            @Nullable String address,
            @Nullable String reason,
            @Nullable String until) {}

    record Terms(String reason, @Nullable Instant until) {
        static Terms of(Order order, Limits limits, Instant now) {
            return new Terms(
                    InputChecks.line("reason", order.reason(), limits.of(Limit.REASON_LENGTH)),
                    InputChecks.optionalFutureTime("until", order.until(), now));
        }
    }

    SanctionService(
            GameDatabase database,
            SanctionStore store,
            AccountLocks locks,
            SessionRevoker sessions,
            AuditRecorder audit,
            Limits limits,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.locks = locks;
        this.sessions = sessions;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    public Sanction impose(Actor actor, SanctionKind kind, Order order) {
        Game game = actor.game();
        AddressRange range = rangeOf(order.profile(), order.address());
        Instant now = clock.instant();
        Terms terms = Terms.of(order, limits, now);
        requireMayJudge(actor, order.profile(), range);
        return database.write(game, () -> {
            Sanction sanction;
            // Sessions close before the announcement, so that an open poll is told why it ends.
            if (range != null) {
                sanction = new Sanction(null, null, range.text(), terms.reason(), terms.until(), now);
                if (kind == SanctionKind.BAN) {
                    sessions.closeBanned(game, range);
                }
                store.put(kind, sanction, null);
            } else {
                SanctionTarget target = locks.lockTarget(actor, InputChecks.profileId("profile", order.profile()));
                sanction =
                        new Sanction(target.accountId(), target.profileId(), null, terms.reason(), terms.until(), now);
                if (kind == SanctionKind.BAN) {
                    sessions.closeBanned(game, target.accountId());
                }
                store.put(kind, sanction, target);
            }
            store.announceAfterCommit(game);
            audit.record(actor, kind.word(), targetOf(order.profile(), range), terms);
            return sanction;
        });
    }

    public void lift(
            Actor actor,
            SanctionKind kind,
            @Nullable Integer profile,
            @Nullable String address,
            @Nullable String reason) {
        Game game = actor.game();
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        AddressRange range = rangeOf(profile, address);
        requireMayJudge(actor, profile, range);
        database.change(game, () -> {
            if (profile != null) {
                locks.lockTargetUnlessErased(actor, profile);
            }
            if (!store.remove(kind, profile, range)) {
                throw Refusal.notFound("There is no %s of %s in force."
                        .formatted(kind.word(), range != null ? "exactly " + range.text() : "the profile " + profile));
            }
            store.announceAfterCommit(game);
            audit.record(
                    actor,
                    "un" + kind.word(),
                    targetOf(profile, range),
                    reason == null ? Map.of() : Map.of("reason", reason));
        });
    }

    public Page<Sanction> list(Game game, SanctionKind kind, @Nullable Integer profile, Paging paging) {
        return paging.slice(
                        database.read(game, () -> profile == null ? store.all(kind) : store.ofProfile(kind, profile)),
                        Long.class,
                        StoredSanction::number)
                .map(StoredSanction::sanction);
    }

    private static void requireMayJudge(Actor actor, @Nullable Integer profile, @Nullable AddressRange range) {
        if (range != null) {
            actor.requireMayJudge(range);
        } else {
            actor.requireMayJudge(InputChecks.profileId("profile", profile));
        }
    }

    /** Null if the target is a profile. */
    private static @Nullable AddressRange rangeOf(@Nullable Integer profile, @Nullable String address) {
        if ((profile == null) == (address == null)) {
            throw Refusal.invalid("Give either 'profile' or 'address'.");
        }
        return address == null ? null : AddressRange.of("address", address);
    }

    private static String targetOf(@Nullable Integer profile, @Nullable AddressRange range) {
        return range != null ? "address:" + range.text() : "profile:" + profile;
    }
}

package dev.rejoin.profile.session;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountLocks;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Lists the open sessions for moderation, and kicks them. */
@Service
public class SessionModeration {
    private final GameDatabase database;
    private final SessionRepository repository;
    private final SessionRevoker revoker;
    private final LiveSessions live;
    private final AccountLocks locks;
    private final AuditRecorder audit;
    private final Limits limits;

    /**
     * @param protocol {@code http} or {@code gamespy}
     * @param address where it logged in from
     * @param active false for a companion that is at rest
     */
    public record Item(
            String id,
            PlayerRef profile,
            String client,
            String protocol,
            @Nullable String address,
            boolean active) {
        private static Item of(StoredSession stored, String name, boolean active) {
            LiveSession session = stored.live();
            return new Item(
                    session.id(),
                    new PlayerRef(session.profileId(), name),
                    session.client().name().toLowerCase(Locale.ROOT),
                    stored.protocol().name().toLowerCase(Locale.ROOT),
                    stored.address(),
                    active);
        }
    }

    public record Closed(int sessions) {}

    record KickDetails(int sessions, @Nullable String reason) {}

    record SessionDetails(String session, @Nullable String reason) {}

    SessionModeration(
            GameDatabase database,
            SessionRepository repository,
            SessionRevoker revoker,
            LiveSessions live,
            AccountLocks locks,
            AuditRecorder audit,
            Limits limits) {
        this.database = database;
        this.repository = repository;
        this.revoker = revoker;
        this.live = live;
        this.locks = locks;
        this.audit = audit;
        this.limits = limits;
    }

    /** Everyone's, or those of one profile's account. */
    public Page<Item> list(Game game, @Nullable Integer profile, Paging paging) {
        String after = requireNonNullElse(paging.place(String.class), "");
        Page<SessionRepository.Named> page = paging.page(
                database.read(game, () -> repository.findOpen(profile, after, paging.rowsToFetch())),
                SessionRepository.Named::id);
        Set<String> active =
                live.activeAmong(game, page.map(SessionRepository.Named::id).items());
        return page.map(named -> Item.of(named.session(), named.name(), active.contains(named.id())));
    }

    public Closed kick(Actor actor, int profileId, @Nullable String reason) {
        Game game = actor.game();
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        actor.requireMayActOn(profileId);
        return database.write(game, () -> {
            Closed closed = new Closed(revoker.closeAccount(
                    game, locks.lockTarget(actor, profileId).accountId(), CloseReason.KICKED));
            audit.record(actor, "kick", "profile:" + profileId, new KickDetails(closed.sessions(), reason));
            return closed;
        });
    }

    public Closed kickSession(Actor actor, String id, @Nullable String reason) {
        Game game = actor.game();
        InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        return database.write(game, () -> {
            StoredSession session = repository
                    .findById(id)
                    .filter(stored -> stored.live().active())
                    .orElseThrow(() -> Refusal.notFound("There is no open session " + InputChecks.quote(id) + "."));
            int profileId = session.live().profileId();
            actor.requireMayActOn(profileId, session.address());
            revoker.close(game, Stream.of(session), CloseReason.KICKED);
            audit.record(actor, "kick", "profile:" + profileId, new SessionDetails(id, reason));
            return new Closed(1);
        });
    }
}

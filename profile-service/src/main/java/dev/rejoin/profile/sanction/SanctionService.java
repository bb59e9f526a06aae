package dev.rejoin.profile.sanction;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountCreated;
import dev.rejoin.profile.account.AccountModeration;
import dev.rejoin.profile.account.EmailChanged;
import dev.rejoin.profile.account.SanctionTarget;
import dev.rejoin.profile.session.LoggingIn;
import dev.rejoin.profile.session.SessionModeration;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/**
 * Imposes and lifts sanctions, and announces them on the backplane. Logins and sign-ups are checked against the
 * database, so that no race and no loss of live state lets one through.
 */
@Service
public class SanctionService {
    /** Of each kind, per game. Every replica holds them all. */
    private static final int MAX_IN_FORCE = 10_000;

    private final GameDatabase database;
    private final SanctionTable table;
    private final AccountModeration accounts;
    private final SessionModeration sessions;
    private final AuditRecorder audit;
    private final Limits limits;
    private final Clock clock;
    private final LiveTable<SanctionList> announced;
    private final Outbox.Lane<Boolean> announcements;

    public record Order(
            @Nullable Integer profile,
            @Nullable String address,
            @Nullable String reason,
            @Nullable String until) {}

    record Terms(String reason, @Nullable Instant until) {}

    SanctionService(
            GameDatabase database,
            SanctionTable table,
            AccountModeration accounts,
            SessionModeration sessions,
            AuditRecorder audit,
            Limits limits,
            Clock clock,
            LiveTables tables,
            Outbox outbox) {
        this.database = database;
        this.table = table;
        this.accounts = accounts;
        this.sessions = sessions;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
        this.announced = SanctionList.table(tables);
        this.announcements = outbox.lane("sanctions", Boolean.class, (game, changed, repeatKey) -> announce(game));
        announced.watch(LiveTable.Listener.onRefresh(this::announce));
    }

    public Sanction impose(Game game, SanctionKind kind, Order order) {
        AddressRange range = rangeOf(order.profile(), order.address());
        Terms terms = new Terms(
                InputChecks.line("reason", order.reason(), limits.of(Limit.REASON_LENGTH)),
                InputChecks.optionalTime("until", order.until()));
        Instant now = clock.instant();
        if (terms.until() != null && !terms.until().isAfter(now)) {
            throw Refusal.invalid("'until' must be in the future, and it is now " + now + ".");
        }
        return database.write(game, () -> {
            Sanction sanction;
            // Sessions close before the announcement, so that an open poll is told why it ends.
            if (range != null) {
                sanction = new Sanction(null, null, range.text(), terms.reason(), terms.until(), now);
                table.put(kind, sanction, null);
                if (kind == SanctionKind.BAN) {
                    sessions.closeBanned(game, range);
                }
            } else {
                SanctionTarget sanctionTarget = accounts.lock(InputChecks.profileId("profile", order.profile()));
                sanction = new Sanction(
                        sanctionTarget.accountId(),
                        sanctionTarget.profileId(),
                        null,
                        terms.reason(),
                        terms.until(),
                        now);
                table.put(kind, sanction, sanctionTarget.emailHash());
                if (kind == SanctionKind.BAN) {
                    sessions.closeBanned(game, sanctionTarget.accountId());
                }
            }
            if (table.all(kind).size() > MAX_IN_FORCE) {
                throw Refusal.full(
                        "A game may have %d %ss in force. Lift one first.".formatted(MAX_IN_FORCE, kind.word()));
            }
            announcements.add(game, true);
            audit.record(game, kind.word(), targetOf(order.profile(), range), terms);
            return sanction;
        });
    }

    public void lift(Game game, SanctionKind kind, @Nullable Integer profile, @Nullable String address) {
        AddressRange range = rangeOf(profile, address);
        database.change(game, () -> {
            if (!(range != null
                    ? table.remove(kind, range)
                    : table.remove(kind, InputChecks.profileId("profile", profile)))) {
                throw Refusal.notFound("There is no %s of %s in force."
                        .formatted(kind.word(), range != null ? "exactly " + range.text() : "the profile " + profile));
            }
            announcements.add(game, true);
            audit.record(game, "un" + kind.word(), targetOf(profile, range), Map.of());
        });
    }

    public Page<Sanction> list(Game game, SanctionKind kind, @Nullable Integer profile, Paging paging) {
        return paging.slice(
                        database.read(game, () -> profile == null ? table.all(kind) : table.ofProfile(kind, profile)),
                        Long.class,
                        SanctionTable.Row::number)
                .map(SanctionTable.Row::sanction);
    }

    @EventListener
    void on(LoggingIn login) {
        refuseIfAny(table.ofAccount(SanctionKind.BAN, login.accountId()));
        refuseIfAny(table.covering(login.from()));
        // The mute follows its account to this address.
        if (!table.ofAccount(SanctionKind.MUTE, login.accountId()).isEmpty()) {
            announcements.add(login.game(), true);
        }
    }

    /** Erasing an account and signing up with the same email ends neither a ban nor a mute. */
    @EventListener
    void on(AccountCreated signUp) {
        refuseIfAny(table.covering(signUp.from()));
        inherit(signUp.game(), signUp.holder());
    }

    /** Nor does giving the email later. The account's own sanctions move to its new email, and leave the old one free. */
    @EventListener
    void on(EmailChanged change) {
        inherit(change.game(), change.holder());
        table.followEmail(change.holder());
    }

    private void inherit(Game game, SanctionTarget sanctionTarget) {
        String emailHash = sanctionTarget.emailHash();
        if (emailHash == null) {
            return;
        }
        refuseIfAny(table.ofEmail(SanctionKind.BAN, emailHash));
        table.ofEmail(SanctionKind.MUTE, emailHash).stream().findFirst().ifPresent(mute -> {
            if (table.ofAccount(SanctionKind.MUTE, sanctionTarget.accountId()).isEmpty()) {
                table.rebind(mute, sanctionTarget);
                announcements.add(game, true);
            }
        });
    }

    /** Reading inside each update keeps a slow replica from announcing an old list over a new one. */
    private void announce(Game game) {
        announced.update(
                game,
                SanctionList.WHOLE,
                current -> database.read(
                        game,
                        () -> SanctionList.of(
                                inForce(SanctionKind.BAN), inForce(SanctionKind.MUTE), table.recentAddresses())));
        announced.update(
                game,
                SanctionList.STAMP,
                current -> announced
                        .get(game, SanctionList.WHOLE)
                        .map(SanctionList::stampOnly)
                        .orElse(null));
    }

    private List<Sanction> inForce(SanctionKind kind) {
        return table.all(kind).stream().map(SanctionTable.Row::sanction).toList();
    }

    private static void refuseIfAny(List<SanctionTable.Row> bans) {
        if (!bans.isEmpty()) {
            throw bans.get(0).sanction().asBan();
        }
    }

    /** Null if the target is a profile. */
    private static @Nullable AddressRange rangeOf(@Nullable Integer profile, @Nullable String address) {
        if ((profile == null) == (address == null)) {
            throw Refusal.invalid("Give either 'profile' or 'address'.");
        }
        return address == null
                ? null
                : AddressRange.parse(address)
                        .orElseThrow(() ->
                                Refusal.invalid("'address' must be an IP address or a range such as 192.0.2.0/24, not "
                                        + InputChecks.quote(address) + "."));
    }

    private static String targetOf(@Nullable Integer profile, @Nullable AddressRange range) {
        return range != null ? "address:" + range.text() : "profile:" + profile;
    }
}

package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.gamespy.GameSpyLogins.Login;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.match.persist.CdKeyPlayers;
import dev.rejoin.match.persist.PersistentData;
import dev.rejoin.match.persist.SlotContent;
import dev.rejoin.match.persist.SlotKey;
import dev.rejoin.match.snapshot.SnapshotOrigin;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Answers the messages that have a reply. */
@Component
class PersistentDataHandler {
    private final GameSpyLogins logins;
    private final PersistentData persistent;
    private final PersonalStats personalStats;
    private final CdKeyPlayers cdKeyPlayers;
    private final GameMeters meters;

    PersistentDataHandler(
            GameSpyLogins logins,
            PersistentData persistent,
            PersonalStats personalStats,
            CdKeyPlayers cdKeyPlayers,
            GameMeters meters) {
        this.logins = logins;
        this.persistent = persistent;
        this.personalStats = personalStats;
        this.cdKeyPlayers = cdKeyPlayers;
        this.meters = meters;
    }

    /** @param authenticated the connection's authenticated players, which this adds to */
    Optional<FromStats> answer(SnapshotOrigin origin, AuthenticatedPlayers authenticated, ToStats message) {
        try {
            if (message instanceof ToStats.Authenticate request) {
                return Optional.of(authenticate(origin, authenticated, request));
            }
            if (message instanceof ToStats.AuthenticateByKey request) {
                int id = cdKeyPlayers.findOrAdd(origin.game(), cdKey(request.key()), origin.address());
                authenticated.addByCdKey(id);
                return Optional.of(new FromStats.Authenticated(request.lid(), id, ""));
            }
            if (message instanceof ToStats.FindProfile request) {
                return Optional.of(new FromStats.ProfileFound(
                        request.lid(),
                        cdKeyPlayers.find(origin.game(), cdKey(request.key())).orElse(-1)));
            }
            if (message instanceof ToStats.Read request) {
                return Optional.of(read(origin, authenticated, request));
            }
            if (message instanceof ToStats.Write request) {
                return Optional.of(write(origin, authenticated, request));
            }
            return Optional.empty();
        } catch (Refusal refusal) {
            String game = origin.game().id();
            String code = refusal.code().wireName();
            meters.counter("rejoin.persistent.refusals", game, "code", code).increment();
            return refusalOf(message, refusal.detail());
        }
    }

    /** Empty for a message that has no reply. */
    static Optional<FromStats> refusalOf(ToStats message, String reason) {
        if (message instanceof ToStats.Authenticate request) {
            return Optional.of(new FromStats.Authenticated(request.lid(), -1, reason));
        }
        if (message instanceof ToStats.AuthenticateByKey request) {
            return Optional.of(new FromStats.Authenticated(request.lid(), -1, reason));
        }
        if (message instanceof ToStats.FindProfile request) {
            return Optional.of(new FromStats.ProfileFound(request.lid(), -1));
        }
        if (message instanceof ToStats.Read request) {
            return Optional.of(new FromStats.Data(FromStats.Data.REFUSED, request.lid(), request.profile(), 0, ""));
        }
        if (message instanceof ToStats.Write request) {
            return Optional.of(new FromStats.Written(false, request.lid(), request.profile(), 0));
        }
        return Optional.empty();
    }

    /** Any host can collect a player's answer to a challenge of its choice, so the address must be the player's too. */
    private FromStats authenticate(
            SnapshotOrigin origin, AuthenticatedPlayers authenticated, ToStats.Authenticate request) {
        if (request.profile() <= 0) {
            throw Refusal.invalid("Only a profile or a CD key can authenticate, not a token.");
        }
        Login login = logins.allOf(origin.game(), request.profile()).stream()
                .filter(found -> found.isFrom(origin.address()))
                .findFirst()
                .orElseThrow(() -> Refusal.forbidden("This profile is not logged in from this address."));
        if (!logins.isRight(login, origin.playerChallenge(), request.answer(), origin.address())) {
            throw new Refusal(ErrorCode.BAD_CREDENTIALS, "The password is wrong.");
        }
        authenticated.add(login);
        return new FromStats.Authenticated(request.lid(), request.profile(), "");
    }

    private FromStats read(SnapshotOrigin origin, AuthenticatedPlayers authenticated, ToStats.Read request) {
        SlotKey slot = new SlotKey(request.profile(), request.type(), request.index());
        Optional<SlotContent> found = slot.showsStats(origin.game())
                ? Optional.of(personalStats.read(origin.game(), slot))
                : persistent
                        .read(
                                origin.game(),
                                slot,
                                request.since(),
                                () -> owner(origin, authenticated, slot).isPresent())
                        .map(stored ->
                                new SlotContent(SlotData.only(stored.data(), request.keys()), stored.modified()));
        return found.map(content -> new FromStats.Data(
                        FromStats.Data.FOUND, request.lid(), request.profile(), content.modified(), content.data()))
                .orElseGet(() -> new FromStats.Data(
                        FromStats.Data.UNCHANGED, request.lid(), request.profile(), request.since(), ""));
    }

    private FromStats write(SnapshotOrigin origin, AuthenticatedPlayers authenticated, ToStats.Write request) {
        SlotKey slot = new SlotKey(request.profile(), request.type(), request.index());
        String data = InputChecks.required("data", request.data());
        long modified = persistent.write(
                origin.game(),
                slot,
                owner(origin, authenticated, slot),
                origin.address(),
                old -> SlotData.requireSendable(request.merge() ? SlotData.merged(old, data) : data));
        return new FromStats.Written(true, request.lid(), request.profile(), modified);
    }

    private static CdKeyPlayers.CdKey cdKey(ToStats.CdKey key) {
        return new CdKeyPlayers.CdKey(key.nick(), key.hash());
    }

    /**
     * Whom writes to the slot are counted against, if they have authenticated here. A profile's proof ends with its
     * login, and so with a kick, a ban or a new password.
     */
    private Optional<String> owner(SnapshotOrigin origin, AuthenticatedPlayers authenticated, SlotKey slot) {
        if (authenticated.hasByCdKey(slot.player())) {
            return Optional.of(origin.game().id() + "/cd-key/" + slot.player());
        }
        return authenticated
                .loginOf(slot.player())
                .filter(login -> logins.allOf(origin.game(), slot.player()).contains(login))
                .map(login -> Caller.accountKey(origin.game(), login.accountId(), origin.address()));
    }
}

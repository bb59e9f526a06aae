package dev.rejoin.profile.adapter.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ProfileQuirks;
import dev.rejoin.contracts.gamespy.HeldLogins;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.profile.friend.FriendService;
import dev.rejoin.profile.friend.FriendState;
import dev.rejoin.profile.session.LoginService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** This replica's logged-in connections. Each keeps its session active, reads its mailbox, and ends with it. */
@Component
class GpSessions {
    private static final Logger log = LoggerFactory.getLogger(GpSessions.class);
    /** Old clients say nothing while they idle. A dead one is found out by the keepalives that it does not acknowledge. */
    private static final Duration PATIENCE = Duration.ofDays(30);

    private final LiveSessions sessions;
    private final Mailboxes mailboxes;
    private final HeldLogins held;
    private final LoginService logins;
    private final FriendService friends;
    private final StatusMapper statuses;
    private final GameCatalogue catalogue;
    private final Set<GpSession> all = ConcurrentHashMap.newKeySet();

    GpSessions(
            LiveSessions sessions,
            Backplane backplane,
            HeldLogins held,
            LoginService logins,
            FriendService friends,
            StatusMapper statuses,
            GameCatalogue catalogue) {
        this.sessions = sessions;
        this.mailboxes = backplane.mailboxes();
        this.held = held;
        this.logins = logins;
        this.friends = friends;
        this.statuses = statuses;
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void keepAlive() {
        all.forEach(this::keepAlive);
    }

    GpSession enter(GpConnection gpConnection, Caller caller, BackslashPairs login) {
        BuddyList buddies = new BuddyList(
                message -> gpConnection.send(message.pairs()),
                login.integer("sdkrevision").orElse(0),
                caller.game().gamespy().profiles().maxBuddies());
        // A gamename is kept for the whole login, so only a known one is.
        String gamename = login.get("gamename")
                .filter(name -> caller.game().gamespy().title(name).isPresent())
                .orElse(null);
        GpSession gpSession = new GpSession(gpConnection, caller, gamename, buddies, catalogue);
        gpConnection.conversation().closeIfSilentFor(PATIENCE);
        gpSession.mailboxWatch = mailboxes.watch(caller.session(), () -> {
            if (!gpSession.woken.getAndSet(true)) {
                gpConnection.conversation().later(() -> catchUp(gpSession));
            }
        });
        all.add(gpSession);
        return gpSession;
    }

    /** Lets the stats server check the player's answers against this password. */
    void announce(GpSession gpSession, String password) {
        gpSession.password = password;
        gpSession.announcement = held.hold(gpSession.caller(), password);
    }

    /** If this fails, the session expires by itself. */
    void leave(GpSession gpSession) {
        all.remove(gpSession);
        gpSession.mailboxWatch.stop();
        try {
            gpSession.announcement.stop();
        } finally {
            logins.logOut(gpSession.caller());
        }
    }

    /** Whether the session is active. If not, the connection is told why and closed. */
    boolean confirm(GpSession gpSession) {
        Caller caller = gpSession.caller();
        String reason = catalogue
                .byId(caller.game().id())
                .flatMap(game ->
                        Await.result(sessions.touch(game, caller.session())).or(() -> logins.resume(caller)))
                .map(session -> requireNonNullElse(session.closedFor(), ""))
                .orElse("expired");
        if (!reason.isEmpty()) {
            end(gpSession, reason);
        }
        return reason.isEmpty();
    }

    /** Tells the client what has happened. An outage only delays that. */
    void catchUp(GpSession gpSession) {
        gpSession.woken.set(false);
        try {
            Optional<Mailboxes.Batch> batch =
                    Await.result(mailboxes.read(gpSession.caller().session(), gpSession.cursor));
            if (batch.isPresent()) {
                deliver(gpSession, batch.get());
            }
        } catch (Refusal outage) {
            log.debug("A GameSpy connection catches up later: {}", outage.detail());
        }
    }

    private void deliver(GpSession gpSession, Mailboxes.Batch batch) {
        List<JsonNode> events = batch.events().stream()
                .map(event -> Json.read(event, JsonNode.class))
                .toList();
        if (!batch.sealed()) {
            updateBuddies(gpSession, events, batch.gap());
        }
        gpSession.cursor = batch.cursor();
        ProfileQuirks habits = gpSession.caller().game().gamespy().profiles();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "message" ->
                    TextMessages.fromFriend(
                                    habits,
                                    event.at("/message/from/id").asInt(),
                                    event.at("/message/from/name").asString(),
                                    event.at("/message/text").asString())
                            .forEach(part -> gpSession.connection.send(part.pairs(
                                    Instant.parse(event.at("/message/sentAt").asString()))));
                case "notice" ->
                    TextMessages.notice(habits, event.get("text").asString())
                            .forEach(part -> gpSession.connection.send(part.pairs()));
                case GameSignalRelay.EVENT ->
                    gpSession.connection.send(Json.mapper()
                            .treeToValue(event.get("signal"), BuddyMessage.class)
                            .pairs());
                case "session.closed" -> end(gpSession, event.get("reason").asString());
                default -> {}
            }
        }
        if (batch.gap() && gpSession.status != null) {
            statuses.set(gpSession.caller(), gpSession.status);
        }
    }

    /** Events only say where to look: what is sent is read afresh, so their order and their loss do no harm. */
    private void updateBuddies(GpSession gpSession, List<JsonNode> events, boolean gap) {
        Caller caller = gpSession.caller();
        Set<Integer> changed = new HashSet<>();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "friend.presence" -> changed.add(event.at("/profile/id").asInt());
                case "friend.requested", "friend.added" -> gpSession.stale = true;
                case "friend.removed" -> {
                    gpSession.buddies.parted(event.at("/profile/id").asInt());
                    gpSession.stale = true;
                }
                default -> {}
            }
        }
        if (gpSession.stale || gap) {
            Map<Integer, FriendState> states = friends.states(caller.game(), caller.profileId());
            gpSession.buddies.replace(states, statuses.of(caller.game(), BuddyList.having(states, FriendState.FRIEND)));
            gpSession.stale = false;
        } else if (!changed.isEmpty()) {
            statuses.of(
                            caller.game(),
                            changed.stream().filter(gpSession.buddies::has).toList())
                    .forEach(gpSession.buddies::show);
        }
    }

    /** The session is touched from here, so that busy threads cannot let it expire. */
    private void keepAlive(GpSession gpSession) {
        Caller caller = gpSession.caller();
        Object unused = sessions.touch(caller.game(), caller.session());
        gpSession.connection.conversation().later(() -> {
            gpSession.connection.send(BackslashPairs.of("ka", ""));
            catchUp(gpSession);
            try {
                confirm(gpSession);
            } catch (Refusal outage) {
                log.debug("A GameSpy session is looked at later: {}", outage.detail());
            }
        });
    }

    private static void end(GpSession gpSession, String reason) {
        gpSession.connection.send(
                reason.equals("replaced")
                        ? GpError.LOGGED_IN_ELSEWHERE.fatal("This profile has logged in elsewhere.")
                        : GpError.GENERAL.fatal("The session is closed (" + reason + ")."));
        gpSession.connection.conversation().close();
    }
}

package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.game.ProfileHabits;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.HeldLogins;
import dev.rejoin.platform.live.LiveSessions;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.profile.friend.FriendState;
import dev.rejoin.profile.friend.Friends;
import dev.rejoin.profile.session.Logins;
import dev.rejoin.wire.gamespy.Pairs;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** This replica's logged-in connections. Each keeps its session active, reads its mailbox, and ends with it. */
@Component
class Players {
    private static final Logger log = LoggerFactory.getLogger(Players.class);
    private static final Duration UPKEEP = Duration.ofSeconds(30);
    /** Old clients say nothing while they idle. A dead one is found out by the keepalives that it does not acknowledge. */
    private static final Duration PATIENCE = Duration.ofDays(30);

    private final LiveSessions sessions;
    private final Mailboxes mailboxes;
    private final HeldLogins held;
    private final Logins logins;
    private final Friends friends;
    private final Statuses statuses;
    private final GameCatalogue catalogue;
    private final Set<Player> all = ConcurrentHashMap.newKeySet();

    Players(
            LiveSessions sessions,
            Backplane backplane,
            HeldLogins held,
            Logins logins,
            Friends friends,
            Statuses statuses,
            GameCatalogue catalogue,
            Jobs jobs) {
        this.sessions = sessions;
        this.mailboxes = backplane.mailboxes();
        this.held = held;
        this.logins = logins;
        this.friends = friends;
        this.statuses = statuses;
        this.catalogue = catalogue;
        jobs.every("gamespy-players", UPKEEP, () -> all.forEach(this::keepAlive));
    }

    Player enter(Link link, Caller caller, Pairs login) {
        BuddyList buddies = new BuddyList(
                message -> link.send(message.pairs()),
                login.integer("sdkrevision").orElse(0),
                caller.game().gamespy().profiles().maxBuddies());
        // A gamename is kept for the whole login, so only a known one is.
        String gamename = login.get("gamename")
                .filter(name -> caller.game().gamespy().title(name).isPresent())
                .orElse(null);
        Player player = new Player(link, caller, gamename, buddies, catalogue);
        link.conversation().closeIfSilentFor(PATIENCE);
        player.mailboxWatch = mailboxes.watch(caller.session(), () -> {
            if (!player.woken.getAndSet(true)) {
                link.conversation().later(() -> catchUp(player));
            }
        });
        all.add(player);
        return player;
    }

    /** Lets the stats server check the player's answers against this password. */
    void announce(Player player, String password) {
        player.password = password;
        player.announcement = held.hold(player.caller(), password);
    }

    /** If this fails, the session expires by itself. */
    void leave(Player player) {
        all.remove(player);
        player.mailboxWatch.stop();
        try {
            player.announcement.stop();
        } finally {
            logins.logOut(player.caller());
        }
    }

    /** Whether the session is active. If not, the connection is told why and closed. */
    boolean confirm(Player player) {
        Caller caller = player.caller();
        String reason = catalogue
                .byId(caller.game().id())
                .flatMap(game ->
                        Await.result(sessions.touch(game, caller.session())).or(() -> logins.resume(caller)))
                .map(session -> requireNonNullElse(session.closedFor(), ""))
                .orElse("expired");
        if (!reason.isEmpty()) {
            end(player, reason);
        }
        return reason.isEmpty();
    }

    /** Tells the client what has happened. An outage only delays that. */
    void catchUp(Player player) {
        player.woken.set(false);
        try {
            Optional<Mailboxes.Batch> batch =
                    Await.result(mailboxes.read(player.caller().session(), player.cursor));
            if (batch.isPresent()) {
                deliver(player, batch.get());
            }
        } catch (Refusal outage) {
            log.debug("A GameSpy connection catches up later: {}", outage.detail());
        }
    }

    private void deliver(Player player, Mailboxes.Batch batch) {
        List<JsonNode> events = batch.events().stream()
                .map(event -> Json.read(event, JsonNode.class))
                .toList();
        if (!batch.sealed()) {
            updateBuddies(player, events, batch.gap());
        }
        player.cursor = batch.cursor();
        ProfileHabits habits = player.caller().game().gamespy().profiles();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "message" ->
                    TextMessages.fromFriend(
                                    habits,
                                    event.at("/message/from/id").asInt(),
                                    event.at("/message/from/name").asString(),
                                    event.at("/message/text").asString())
                            .forEach(part -> player.link.send(part.pairs(
                                    Instant.parse(event.at("/message/sentAt").asString()))));
                case "notice" ->
                    TextMessages.notice(habits, event.get("text").asString())
                            .forEach(part -> player.link.send(part.pairs()));
                case Signals.EVENT ->
                    player.link.send(Json.mapper()
                            .treeToValue(event.get("signal"), BuddyMessage.class)
                            .pairs());
                case "session.closed" -> end(player, event.get("reason").asString());
                default -> {}
            }
        }
        if (batch.gap() && player.status != null) {
            statuses.set(player.caller(), player.status);
        }
    }

    /** Events only say where to look: what is sent is read afresh, so their order and their loss do no harm. */
    private void updateBuddies(Player player, List<JsonNode> events, boolean gap) {
        Caller caller = player.caller();
        Set<Integer> changed = new HashSet<>();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "friend.presence" -> changed.add(event.at("/profile/id").asInt());
                case "friend.requested", "friend.added" -> player.stale = true;
                case "friend.removed" -> {
                    player.buddies.parted(event.at("/profile/id").asInt());
                    player.stale = true;
                }
                default -> {}
            }
        }
        if (player.stale || gap) {
            Map<Integer, FriendState> states = friends.states(caller.game(), caller.profileId());
            player.buddies.replace(states, statuses.of(caller.game(), BuddyList.having(states, FriendState.FRIEND)));
            player.stale = false;
        } else if (!changed.isEmpty()) {
            statuses.of(
                            caller.game(),
                            changed.stream().filter(player.buddies::has).toList())
                    .forEach(player.buddies::show);
        }
    }

    /** The session is touched from here, so that busy threads cannot let it expire. */
    private void keepAlive(Player player) {
        Caller caller = player.caller();
        Object unused = sessions.touch(caller.game(), caller.session());
        player.link.conversation().later(() -> {
            player.link.send(Pairs.of("ka", ""));
            catchUp(player);
            try {
                confirm(player);
            } catch (Refusal outage) {
                log.debug("A GameSpy session is looked at later: {}", outage.detail());
            }
        });
    }

    private static void end(Player player, String reason) {
        player.link.send(
                reason.equals("replaced")
                        ? GpError.LOGGED_IN_ELSEWHERE.fatal("This profile has logged in elsewhere.")
                        : GpError.GENERAL.fatal("The session is closed (" + reason + ")."));
        player.link.conversation().close();
    }
}

package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ProfileQuirks;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.profile.friend.FriendLists;
import dev.rejoin.profile.friend.FriendState;
import dev.rejoin.profile.message.InvitationService;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Passes a session's events on to its client, as buddy messages. */
@Component
class GpMailboxReader {
    private static final Logger log = LoggerFactory.getLogger(GpMailboxReader.class);

    private final Backplane backplane;
    private final FriendLists friends;
    private final StatusMapper statuses;

    GpMailboxReader(Backplane backplane, FriendLists friends, StatusMapper statuses) {
        this.backplane = backplane;
        this.friends = friends;
        this.statuses = statuses;
    }

    void watch(GpSession session) {
        Caller caller = session.caller();
        session.mailboxWatch = backplane.mailboxes(caller.game().id()).watch(caller.session(), () -> {
            if (!session.woken.getAndSet(true)) {
                session.connection.tcp().later(() -> catchUp(session));
            }
        });
    }

    /** Tells the client what has happened. An outage only delays that. */
    void catchUp(GpSession session) {
        session.woken.set(false);
        try {
            Optional<Mailboxes.Batch> batch = Await.result(backplane
                    .mailboxes(session.caller().game().id())
                    .read(session.caller().session(), session.cursor));
            if (batch.isPresent()) {
                deliver(session, batch.get());
            }
        } catch (Refusal outage) {
            log.debug("A GameSpy connection catches up later: {}", outage.detail());
        }
    }

    private void deliver(GpSession session, Mailboxes.Batch batch) {
        List<JsonNode> events = batch.events().stream()
                .map(event -> Json.read(event, JsonNode.class))
                .toList();
        if (!batch.sealed()) {
            updateBuddies(session, events, batch.gap());
        }
        session.cursor = batch.cursor();
        ProfileQuirks quirks = session.caller().game().gamespy().profiles();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "message" ->
                    TextMessages.fromFriend(
                                    quirks,
                                    event.at("/message/from/id").asInt(),
                                    event.at("/message/from/name").asString(),
                                    event.at("/message/text").asString())
                            .forEach(part -> session.connection.send(part.pairs(
                                    Instant.parse(event.at("/message/sentAt").asString()))));
                case "notice" ->
                    TextMessages.notice(quirks, event.get("text").asString())
                            .forEach(part -> session.connection.send(part.pairs()));
                case InvitationService.EVENT -> invite(session, quirks, event);
                case GameSignalRelay.EVENT ->
                    session.connection.send(Json.mapper()
                            .treeToValue(event.get("signal"), BuddyMessage.class)
                            .pairs());
                case "session.closed" -> session.end(event.get("reason").asString());
                default -> {}
            }
        }
        if (batch.gap() && session.status != null) {
            statuses.set(session.caller(), session.status);
        }
    }

    /** The client ends the connection over an invitation without a product, so a ported game's gets the reader's own. */
    private static void invite(GpSession session, ProfileQuirks quirks, JsonNode event) {
        JsonNode productId = event.path("productId");
        session.connection.send(BuddyMessage.invitation(
                        event.at("/from/id").asInt(),
                        productId.isInt() ? productId.asInt() : session.productId,
                        GpText.fit(event.path("location").asString(""), quirks.locationLength()))
                .pairs());
    }

    /** Events only say where to look: what is sent is read afresh, so their order and their loss do no harm. */
    private void updateBuddies(GpSession session, List<JsonNode> events, boolean gap) {
        Caller caller = session.caller();
        Set<Integer> changed = new HashSet<>();
        for (JsonNode event : events) {
            switch (event.get("type").asString()) {
                case "friend.presence" -> changed.add(event.at("/profile/id").asInt());
                case "friend.requested", "friend.added" -> session.stale = true;
                case "friend.removed" -> {
                    session.buddies.unfriended(event.at("/profile/id").asInt());
                    session.stale = true;
                }
                default -> {}
            }
        }
        if (session.stale || gap) {
            Map<Integer, FriendState> states = friends.states(caller.game(), caller.profileId());
            session.buddies.replace(states, statuses.of(caller.game(), BuddyList.having(states, FriendState.FRIEND)));
            session.stale = false;
        } else if (!changed.isEmpty()) {
            statuses.of(
                            caller.game(),
                            changed.stream().filter(session.buddies::has).toList())
                    .forEach(session.buddies::show);
        }
    }
}

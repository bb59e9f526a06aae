package dev.rejoin.profile.adapter.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.ProfileQuirks;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.profile.friend.Presence;
import dev.rejoin.profile.friend.PresenceService;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Translates between GameSpy's statuses and presence. */
@Component
class StatusMapper {
    private final PresenceService presences;
    private final OnlinePlayers players;

    StatusMapper(PresenceService presences, OnlinePlayers players) {
        this.presences = presences;
        this.players = players;
    }

    /** No client waits for an answer, so an odd status is mended rather than refused. */
    void set(Caller caller, BuddyStatus status) {
        int code = status.code() >= BuddyStatus.OFFLINE && status.code() <= BuddyStatus.AWAY
                ? status.code()
                : BuddyStatus.ONLINE;
        PresenceStatus ours = switch (code) {
            case BuddyStatus.OFFLINE -> PresenceStatus.OFFLINE;
            case BuddyStatus.PLAYING, BuddyStatus.STAGING -> PresenceStatus.PLAYING;
            case BuddyStatus.AWAY -> PresenceStatus.AWAY;
            default -> PresenceStatus.ONLINE;
        };
        String text = GpText.fit(status.text(), GpText.STATUS_LENGTH).replaceAll("\\p{Cntrl}", " ");
        presences.set(
                caller,
                ours,
                text.isEmpty() ? null : text,
                new SessionActivity.GameSpy(code, GpText.fit(status.location(), GpText.STATUS_LENGTH)));
    }

    /** One for each of the ids, in a form that the game's titles can take. */
    Map<Integer, BuddyStatus> of(Game game, Collection<Integer> ids) {
        Map<Integer, BuddyStatus> statuses = new TreeMap<>();
        ids.forEach(id -> statuses.put(id, BuddyStatus.GONE));
        players.getAll(game, ids)
                .forEach(player ->
                        statuses.put(player.card().id(), guarded(game.gamespy().profiles(), of(Presence.of(player)))));
        return statuses;
    }

    /** Generals builds a printf format from the text, and the Tony Hawk games take a location apart unchecked. */
    static BuddyStatus guarded(ProfileQuirks quirks, BuddyStatus status) {
        String location = GpText.fit(status.location(), quirks.locationLength());
        return new BuddyStatus(
                status.code() == BuddyStatus.PLAYING && !quirks.isPlayingLocation(location)
                        ? BuddyStatus.ONLINE
                        : status.code(),
                GpText.fit(status.text(), quirks.statusLength()).replace('%', '?'),
                location);
    }

    /** Games show the text and not the code, so a friend who has given none gets the usual word. */
    private static BuddyStatus of(Presence presence) {
        String text = presence.text();
        SessionActivity.GameSpy own = presence.gamespy();
        if (own != null) {
            return new BuddyStatus(own.code(), requireNonNullElse(text, ""), own.location());
        }
        return switch (presence.status()) {
            case OFFLINE -> BuddyStatus.GONE;
            case AWAY -> new BuddyStatus(BuddyStatus.AWAY, requireNonNullElse(text, "Away"), "");
            case ONLINE -> new BuddyStatus(BuddyStatus.ONLINE, requireNonNullElse(text, "Online"), "");
            case PLAYING -> new BuddyStatus(BuddyStatus.PLAYING, requireNonNullElse(text, "Playing"), "");
        };
    }
}

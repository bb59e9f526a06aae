package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.live.Status;
import dev.rejoin.profile.friend.Presence;
import dev.rejoin.profile.friend.Presences;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Translates between GameSpy's statuses and presence. */
@Component
class Statuses {
    private final Presences presences;
    private final OnlinePlayers players;

    Statuses(Presences presences, OnlinePlayers players) {
        this.presences = presences;
        this.players = players;
    }

    void set(Caller caller, BuddyStatus status) {
        Status ours = switch (Input.range("status", status.code(), BuddyStatus.OFFLINE, BuddyStatus.AWAY)) {
            case BuddyStatus.OFFLINE -> Status.OFFLINE;
            case BuddyStatus.PLAYING, BuddyStatus.STAGING -> Status.PLAYING;
            case BuddyStatus.AWAY -> Status.AWAY;
            default -> Status.ONLINE;
        };
        if (status.location().length() > GpText.STATUS_LENGTH) {
            throw Refusal.invalid("'locstring' may have %d characters.".formatted(GpText.STATUS_LENGTH));
        }
        presences.set(
                caller,
                ours,
                status.text().isEmpty() ? null : status.text(),
                new Attendance.GameSpy(status.code(), status.location()));
    }

    /** One for each of the ids. */
    Map<Integer, BuddyStatus> of(Game game, Collection<Integer> ids) {
        Map<Integer, BuddyStatus> statuses = new TreeMap<>();
        ids.forEach(id -> statuses.put(id, BuddyStatus.GONE));
        players.getAll(game, ids).forEach(player -> statuses.put(player.card().id(), of(Presence.of(player))));
        return statuses;
    }

    private static BuddyStatus of(Presence presence) {
        String text = requireNonNullElse(presence.text(), "");
        Attendance.GameSpy own = presence.gamespy();
        if (own != null) {
            return new BuddyStatus(own.code(), text, own.location());
        }
        return switch (presence.status()) {
            case OFFLINE -> BuddyStatus.GONE;
            case AWAY -> new BuddyStatus(BuddyStatus.AWAY, text, "");
            case ONLINE -> new BuddyStatus(BuddyStatus.ONLINE, text, "");
            case PLAYING -> new BuddyStatus(BuddyStatus.PLAYING, text, "");
        };
    }
}

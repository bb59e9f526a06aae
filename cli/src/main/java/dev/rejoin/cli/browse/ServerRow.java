package dev.rejoin.cli.browse;

import dev.rejoin.client.Friend;
import dev.rejoin.client.Presence;
import dev.rejoin.client.Profile;
import dev.rejoin.client.Server;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server as the browser knows it.
 *
 * @param friends those who are on it
 */
record ServerRow(Server server, @Nullable Duration ping, List<Profile> friends) {
    /** A friend is known by profile id or presence, never by a name, which anyone can take. */
    static ServerRow of(Server server, List<Friend> friends) {
        List<Profile> present = friends.stream()
                .filter(friend -> friend.state() == Friend.State.FRIEND && isOn(server, friend))
                .map(Friend::profile)
                .toList();
        return new ServerRow(server, null, present);
    }

    private static boolean isOn(Server server, Friend friend) {
        Presence presence = friend.presence();
        return (presence != null && server.id().equals(presence.server()))
                || server.players().stream().anyMatch(seat -> holds(seat, friend.profile()));
    }

    private static boolean holds(Server.Seat seat, Profile profile) {
        return seat.id() != null && seat.id() == profile.id();
    }

    boolean isFriend(Server.Seat seat) {
        return friends.stream().anyMatch(friend -> holds(seat, friend));
    }

    /** Rounded up, so that no server shows 0. */
    @Nullable
    Long pingMillis() {
        return ping == null ? null : Long.valueOf(ping.plusNanos(999_999).toMillis());
    }

    @Nullable
    String address() {
        return ServerAddress.of(server).map(ServerAddress::toString).orElse(null);
    }
}

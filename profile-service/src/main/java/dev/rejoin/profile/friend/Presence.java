package dev.rejoin.profile.friend;

import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a friend sees of a player. */
public record Presence(
        Status status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server,
        @com.fasterxml.jackson.annotation.JsonIgnore Attendance.@Nullable GameSpy gamespy) {
    static final Presence OFFLINE = new Presence(Status.OFFLINE, null, null, null, null);

    /** The running game speaks for the player. Without one, the session that is most present does, and of equals the newest. */
    public static Presence of(@Nullable OnlinePlayer player) {
        if (player == null) {
            return OFFLINE;
        }
        List<Attendance> sessions = new ArrayList<>(player.sessions());
        Collections.reverse(sessions);
        sessions.sort(Comparator.comparing((Attendance session) -> session.client() != ClientKind.GAME)
                .thenComparing(
                        session -> session.client() == ClientKind.GAME ? Status.PLAYING : session.status(),
                        Comparator.reverseOrder()));
        // A GameSpy game can ask to look offline.
        return sessions.get(0).status() == Status.OFFLINE
                ? OFFLINE
                : new Presence(
                        sessions.get(0).status(),
                        sessions.get(0).text(),
                        first(sessions, Attendance::room),
                        first(sessions, Attendance::server),
                        sessions.get(0).gamespy());
    }

    private static @Nullable String first(List<Attendance> sessions, Function<Attendance, @Nullable String> place) {
        return sessions.stream().map(place).filter(Objects::nonNull).findFirst().orElse(null);
    }
}

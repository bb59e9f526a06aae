package dev.rejoin.profile.friend;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.contracts.session.SessionActivity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a friend sees of a player. */
public record Presence(
        PresenceStatus status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server,
        @JsonIgnore SessionActivity.@Nullable GameSpy gamespy) {
    static final Presence OFFLINE = new Presence(PresenceStatus.OFFLINE, null, null, null, null);

    /** The running game speaks for the player. Without one, the session that is most present does, and of equals the newest. */
    public static Presence of(@Nullable OnlinePlayer player) {
        if (player == null) {
            return OFFLINE;
        }
        List<SessionActivity> sessions = new ArrayList<>(player.sessions());
        Collections.reverse(sessions);
        sessions.sort(Comparator.comparing((SessionActivity session) -> session.client() != ClientKind.GAME)
                .thenComparing(
                        session -> session.client() == ClientKind.GAME ? PresenceStatus.PLAYING : session.status(),
                        Comparator.reverseOrder()));
        // A GameSpy game can ask to look offline.
        return sessions.get(0).status() == PresenceStatus.OFFLINE
                ? OFFLINE
                : new Presence(
                        sessions.get(0).status(),
                        sessions.get(0).text(),
                        first(sessions, SessionActivity::room),
                        first(sessions, SessionActivity::server),
                        sessions.get(0).gamespy());
    }

    private static @Nullable String first(
            List<SessionActivity> sessions, Function<SessionActivity, @Nullable String> place) {
        return sessions.stream().map(place).filter(Objects::nonNull).findFirst().orElse(null);
    }
}

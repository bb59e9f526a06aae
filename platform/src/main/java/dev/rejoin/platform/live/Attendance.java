package dev.rejoin.platform.live;

import org.jspecify.annotations.Nullable;

/** What one active session of a player is doing. profile-service sets the status, lobby-service the places. */
public record Attendance(
        String session,
        ClientKind client,
        Status status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server) {
    public static Attendance of(LiveSession session) {
        return new Attendance(session.id(), session.client(), Status.ONLINE, null, null, null);
    }

    public Attendance withStatus(Status newStatus, @Nullable String newText) {
        return new Attendance(session, client, newStatus, newText, room, server);
    }

    public Attendance withRoom(@Nullable String newRoom) {
        return new Attendance(session, client, status, text, newRoom, server);
    }

    public Attendance withServer(@Nullable String newServer) {
        return new Attendance(session, client, status, text, room, newServer);
    }
}

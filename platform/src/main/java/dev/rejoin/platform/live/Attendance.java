package dev.rejoin.platform.live;

import org.jspecify.annotations.Nullable;

/** What one active session of a player is doing. profile-service sets the status, lobby-service the places. */
public record Attendance(
        String session,
        ClientKind client,
        Status status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server,
        @Nullable GameSpy gamespy) {

    /** What a GameSpy game says beyond a status and a text. Only its friends' GameSpy games are told. */
    public record GameSpy(int code, String location) {}

    public static Attendance of(LiveSession session) {
        return new Attendance(session.id(), session.client(), Status.ONLINE, null, null, null, null);
    }

    public Attendance withStatus(Status newStatus, @Nullable String newText) {
        return withStatus(newStatus, newText, null);
    }

    public Attendance withStatus(Status newStatus, @Nullable String newText, @Nullable GameSpy more) {
        return new Attendance(session, client, newStatus, newText, room, server, more);
    }

    public Attendance withRoom(@Nullable String newRoom) {
        return new Attendance(session, client, status, text, newRoom, server, gamespy);
    }

    public Attendance withServer(@Nullable String newServer) {
        return new Attendance(session, client, status, text, room, newServer, gamespy);
    }
}

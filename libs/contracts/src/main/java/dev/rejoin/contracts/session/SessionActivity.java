package dev.rejoin.contracts.session;

import org.jspecify.annotations.Nullable;

/** What one active session of a player is doing. profile-service sets the status, lobby-service the places. */
public record SessionActivity(
        String session,
        ClientKind client,
        PresenceStatus status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server,
        @Nullable GameSpy gamespy) {

    /** What a GameSpy game says beyond a status and a text. Only its friends' GameSpy games are told. */
    public record GameSpy(int code, String location) {}

    public static SessionActivity of(LiveSession session) {
        return new SessionActivity(session.id(), session.client(), PresenceStatus.ONLINE, null, null, null, null);
    }

    public SessionActivity withStatus(PresenceStatus newStatus, @Nullable String newText, @Nullable GameSpy more) {
        return new SessionActivity(session, client, newStatus, newText, room, server, more);
    }

    public SessionActivity withRoom(@Nullable String newRoom) {
        return new SessionActivity(session, client, status, text, newRoom, server, gamespy);
    }

    public SessionActivity withServer(@Nullable String newServer) {
        return new SessionActivity(session, client, status, text, room, newServer, gamespy);
    }
}

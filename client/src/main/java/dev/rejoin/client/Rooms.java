package dev.rejoin.client;

import java.util.Map;
import java.util.Optional;

/** Rooms and their chat. */
public final class Rooms {

    private static final String MEMBERSHIP = "/v1/rooms/{}/members/me";

    private final RetryingTransport transport;
    private final SessionManager sessions;

    Rooms(RetryingTransport transport, SessionManager sessions) {
        this.transport = transport;
        this.sessions = sessions;
    }

    public Listing<Room> list() {
        return new Listing<>(transport::send, ApiCall.get("/v1/rooms"), Room.class);
    }

    /** Leaves any other room. The client enters it again after a resync. */
    public void enter(String room) {
        ApiCall call = ApiCall.put(MEMBERSHIP, room);
        sessions.require(call).room().set(room, call);
    }

    public void leave(String room) {
        ApiCall call = ApiCall.delete(MEMBERSHIP, room);
        sessions.require(call).room().unset(room, call);
    }

    /** The id of the room that this client is in. Empty also if that room refused it after a resync. */
    public Optional<String> current() {
        return sessions.visible().flatMap(session -> session.room().name());
    }

    public Listing<Room.Occupant> members(String room) {
        return new Listing<>(sessions::send, ApiCall.get("/v1/rooms/{}/members", room), Room.Occupant.class);
    }

    public void chat(String room, String text) {
        sessions.send(ApiCall.create("/v1/rooms/{}/chat", room).body(Map.of("text", text)));
    }
}

package dev.rejoin.client;

import java.util.Map;

/** Stored messages between friends. */
public final class Messages {

    private final SessionManager sessions;

    Messages(SessionManager sessions) {
        this.sessions = sessions;
    }

    /** Reaches a friend who is offline at their next login. */
    public Message send(int to, String text) {
        return sessions.send(ApiCall.create("/v1/messages").body(Map.of("to", to, "text", text)))
                .as(Message.class);
    }

    /** Oldest first. */
    public Listing<Message> inbox() {
        return new Listing<>(sessions::send, ApiCall.get("/v1/messages"), Message.class);
    }

    public void delete(String id) {
        sessions.send(ApiCall.delete("/v1/messages/{}", id));
    }
}

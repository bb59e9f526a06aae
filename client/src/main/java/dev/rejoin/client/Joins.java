package dev.rejoin.client;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asking to join a server, and answering as its host. Both sides learn the outcome from {@link Event.JoinAnswered}. */
public final class Joins {

    private final SessionManager sessions;

    Joins(SessionManager sessions) {
        this.sessions = sessions;
    }

    /** A quick host's answer can reach your listeners before this returns. */
    public Join request(JoinRequest request) {
        return sessions.send(
                        ApiCall.create("/v1/servers/{}/joins", request.server).body(request.requestBody.toMap()))
                .as(Join.class);
    }

    /** For a companion: the player's running game gets {@link Event.Goto}. Fails with {@code conflict} if none runs. */
    public void sendGameTo(String server) {
        sessions.send(ApiCall.of("POST", "/v1/sessions/game/goto").body(Map.of("server", server)));
    }

    public void accept(String join) {
        answer(join, Map.of("accept", true));
    }

    public void refuse(String join, @Nullable String reason) {
        answer(join, reason == null ? Map.of("accept", false) : Map.of("accept", false, "reason", reason));
    }

    private void answer(String join, Map<String, ?> answer) {
        sessions.send(ApiCall.put("/v1/joins/{}/answer", join).body(answer));
    }
}

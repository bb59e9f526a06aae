package dev.rejoin.profile;

import static dev.rejoin.profile.Deployment.RIG;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;

/** A session, used as through the gateway: its token is checked on the backplane before each request. */
public record Login(Member member, String token, ServiceRig.Player player) {
    public static Login of(Member member, JsonNode reply) {
        String token = reply.get("token").asString();
        LiveSession session = RIG.bean(LiveSessions.class)
                .table()
                .get(member.game(), reply.get("id").asString())
                .orElseThrow();
        return new Login(member, token, new ServiceRig.Player(member.game(), session, member.name(), member.home()));
    }

    public int id() {
        return member.id();
    }

    public String session() {
        return player.session().id();
    }
    /** Throws the gateway's {@link Refusal} if the token is no good. */
    public Http http() {
        return member.home().with(InternalHeaders.SESSION, InternalHeaders.encode(check(member.game())));
    }
    /** Counts as a request. */
    public void assertOpen() {
        assertThat(check(member.game()).id()).isEqualTo(session());
    }

    public void assertClosed(String reason) {
        assertThat(refusalIn(member.game()))
                .containsEntry("code", "no-session")
                .containsEntry("session", session())
                .containsEntry("reason", reason);
    }

    public Map<String, Object> refusalIn(Game game) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> check(game));
        assertThat(refusal).as("the refusal of the token").isNotNull();
        return refusal.problem();
    }
    /** Looks without counting as a request. */
    public boolean isActive() {
        return !RIG.bean(LiveSessions.class)
                .activeAmong(member.game(), List.of(session()))
                .isEmpty();
    }

    public void logOut() {
        http().delete("/v1/sessions/current").expect(204);
    }
    /** The events that have come since this was last asked, of the types with a prefix. */
    public List<JsonNode> takeEvents(String prefix) {
        return RIG.takeEvents(player).stream()
                .filter(event -> event.get("type").asString().startsWith(prefix))
                .toList();
    }

    public JsonNode awaitEvent(String type) {
        return RIG.awaitEvent(player, type);
    }

    public List<JsonNode> friends() {
        return http().get("/v1/friends").items();
    }

    public List<JsonNode> inbox() {
        return http().get("/v1/messages").items();
    }

    public Reply send(Login to, String text) {
        return http().post("/v1/messages", Map.of("to", to.id(), "text", text));
    }

    private LiveSession check(Game game) {
        String id = Ids.hashOf(token);
        try {
            return RIG.bean(LiveSessions.class)
                    .check(game, id, () -> {
                        Reply reply = member.home()
                                .with(InternalHeaders.GAME, game.id())
                                .send("POST", "/internal/sessions/" + id + "/resume", null);
                        if (reply.status() == 404) {
                            return completedFuture(Optional.empty());
                        }
                        reply.expect(200);
                        return completedFuture(Optional.of(Json.read(reply.body(), LiveSession.class)));
                    })
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }
}

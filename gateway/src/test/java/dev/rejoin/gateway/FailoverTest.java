package dev.rejoin.gateway;

import static dev.rejoin.gateway.GatewayRig.RIG;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.Http;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailoverTest {
    private final Http player = RIG.logIn(RIG.newGame()).http();

    @Test
    void aReplicaThatRefusesConnectionsIsNeverNoticed() {
        for (int i = 0; i < 4; i++) {
            RIG.time.advanceSeconds(5);
            player.post("/v1/rooms/europe/chat", "{}").expect(200);
        }
        assertThat(RIG.calls).hasSize(4);
    }

    @Test
    void aBrokenConnectionIsTriedAgainWhetherTheDeadReplicaCameBeforeOrAfter() {
        for (int turn = 0; turn < 2; turn++) {
            RIG.time.advanceSeconds(5);
            RIG.hangUps.set(1);
            player.send("PATCH", "/v1/servers/s", "{}").expect(200);
        }
        assertThat(RIG.calls).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({
        "GET,/v1/motd,",
        "GET,/v1/friends,",
        "PUT,/v1/presence,{}",
        "PATCH,/v1/servers/s,{}",
        "POST,/v1/messages,{}"
    })
    void whatBearsRepeatingIsRepeatedWhenTheConnectionBreaks(String method, String path, String body) {
        RIG.hangUps.set(1);
        player.with("Idempotency-Key", "k").send(method, path, body).expect(200);

        assertThat(RIG.calls).extracting(GatewayRig.Call::body).hasSize(2).containsOnly(requireNonNullElse(body, ""));
    }

    @ParameterizedTest
    @CsvSource({"POST,/v1/messages", "PUT,/v1/profiles/me/password", "DELETE,/v1/profiles/me"})
    void theRestIsSentOnce(String method, String path) {
        RIG.hangUps.set(1);
        player.send(method, path, "{}").expectProblem(503, "unavailable", "profile-service");

        assertThat(RIG.calls).hasSize(1);
    }
}

package dev.rejoin.lobby.server;

import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.util.List;
import java.util.Optional;

/** The reader of request bodies, given the body that has the most kinds of field. */
final class HeartbeatFuzz {
    private HeartbeatFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "json-body",
                        HeartbeatFuzz::body,
                        "{\"name\":\"Ramp\",\"port\":1,\"dedicated\":true,\"rules\":{\"a\":\"\\u00e9\",\"b\":null},\"players\":[{\"id\":1,\"score\":-2}]}"));
    }

    private static boolean body(Sample sample) throws Exception {
        Optional<Heartbeat> body = unlessRefused(Refusal.class, () -> Json.request(sample.bytes(), Heartbeat.class));
        body.ifPresent(read ->
                assertThat(Json.request(Json.bytes(read), Heartbeat.class)).isEqualTo(read));
        return body.isPresent();
    }
}

package dev.rejoin.platform.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.platform.admin.sample.SampleService;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** The admin port of a service that is a process of its own. */
class ServiceActuatorTest {
    private static final String NOTES = "/actuator/notes/thug2";
    private static final ConfigurableApplicationContext SERVICE = SampleService.builder()
            .run("--management.endpoint.threaddump.access=read-only", "--management.metrics.tags.site=attic");

    private final Http admin = SampleService.admin(SERVICE);
    private final Http stranger = SampleService.stranger(SERVICE);

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    @Test
    void onlyHealthAnswersWithoutTheToken() {
        for (Http caller : List.of(stranger, stranger.with("Authorization", "Bearer " + "x".repeat(32)))) {
            Reply health = caller.get("/actuator/health");
            assertThat(health.body()).isEqualTo("{\"status\":\"UP\"}");
            assertThat(health.header("Content-Type")).isEqualTo("application/json");
            assertThat(health.header("Cache-Control")).contains("no-store");
            for (String path : List.of("", "/", "/info", "/notes/thug2", "/env", "/health/../info", "//info")) {
                caller.get("/actuator" + path).expectProblem(401, "bad-credentials");
                caller.post("/actuator" + path, "{}").expectProblem(401, "bad-credentials");
            }
        }
        stranger.with(AdminProblems.RELAYED, "1").get(NOTES).expectProblem(401, "bad-credentials", "the same");
        assertThat(admin.get("/actuator/health").expect(200).get("components").propertyNames())
                .containsExactly("backplane", "gameFiles", "livenessState", "readinessState");
    }

    @Test
    void theServicesOwnPortHasNoActuator() {
        new Http("http://127.0.0.1:" + SERVICE.getEnvironment().getProperty("local.server.port"))
                .with(InternalHeaders.SECRET, "s".repeat(32))
                .get("/actuator/health")
                .expect(404);
    }

    @Test
    void bootsEndpointsFollowItsSettings() {
        assertThat(admin.get("/actuator/").expect(200).get("_links").propertyNames())
                .contains("health", "info", "loggers", "metrics", "prometheus", "threaddump")
                .doesNotContain("env", "configprops", "heapdump");
        assertThat(admin.get("/actuator/prometheus").body()).contains("jvm_threads_live_threads{site=\"attic\"}");
        admin.get("/actuator/metrics/jvm.memory.used?tag=area:heap&tag=site:attic")
                .expect(200);
        assertThat(admin.with("Accept", "text/plain")
                        .get("/actuator/threaddump")
                        .body())
                .contains("Full thread dump");
        admin.post("/actuator/loggers/sample", Map.of("configuredLevel", "debug"))
                .expect(204);
        assertThat(admin.get("/actuator/loggers/sample")
                        .expect(200)
                        .get("effectiveLevel")
                        .asString())
                .isEqualTo("DEBUG");
        admin.post("/actuator/loggers/sample", Map.of("configuredLevel", "loud"))
                .expectProblem(400, "invalid");
    }

    @Test
    void aBodyIsJsonWhateverItsTypeSays() {
        String note = "{\"text\":\"Grüße & 100%=all\",\"pairs\":{\"gone\":null}}";
        for (String type : List.of("application/json", "application/x-www-form-urlencoded", "text/plain")) {
            assertThat(admin.with("Content-Type", type).post(NOTES, note).body())
                    .isEqualTo(note);
        }
    }

    @Test
    void aWrongRequestIsToldWhy() {
        admin.post(NOTES, null).expectProblem(400, "invalid", "JSON");
        admin.post(NOTES, "{\"text\":1}").expectProblem(400, "invalid", "text");
        admin.post(NOTES, "{\"game\":\"thug1\"}").expectProblem(400, "invalid", "game");
        admin.post(NOTES, "[".repeat(60_000)).expectProblem(400, "invalid", "nests too deeply");
        admin.post(NOTES, Map.of("text", "x".repeat(65_536))).expectProblem(413, "too-large");
        admin.get(NOTES + "?limit=0").expectProblem(400, "invalid", "'limit'");
        admin.get(NOTES + "?profil=1").expectProblem(400, "invalid", "'profil'");
        admin.get(NOTES + "?profile=1&profile=2").expectProblem(400, "invalid", "twice");
        admin.get(NOTES + "?after=%ff").expectProblem(400, "invalid", "UTF-8");
        admin.get("/actuator//notes").expectProblem(400, "invalid", "'//'");
        admin.delete(NOTES).expectProblem(405, "method-not-allowed", "GET, POST");
        admin.get("/actuator/notes/nope").expectProblem(404, "unknown-game");
        admin.get("/actuator/notes").expectProblem(404, "not-found", "/actuator/notes/{game}");
        admin.with(AdminProblems.RELAYED, "1")
                .get("/actuator/bans/thug2")
                .expectProblem(503, "unavailable", "rejoin.admin.services");
    }
}

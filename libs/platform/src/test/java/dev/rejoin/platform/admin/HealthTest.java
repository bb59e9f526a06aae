package dev.rejoin.platform.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rejoin.platform.admin.sample.SampleService;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.context.ConfigurableApplicationContext;

class HealthTest {
    private final ManualTime time = new ManualTime();

    @Test
    void aSharedDependencyMattersToReadinessOnlyUntilItHasBeenReached() {
        AtomicBoolean up = new AtomicBoolean();
        AtomicBoolean askedWhileStarting = new AtomicBoolean();
        CachedHealthIndicator db = new CachedHealthIndicator("db", time, () -> {
            if (!up.get()) {
                throw new IOException("down");
            }
        });
        try (ConfigurableApplicationContext context = SampleService.builder(time, db)
                .initializers(starting -> starting.getBeanFactory()
                        .registerSingleton("whileStarting", (ApplicationRunner) arguments -> {
                            assertThat(statuses(SampleService.stranger(starting)))
                                    .containsExactly(200, 503, 503);
                            SampleService.admin(starting)
                                    .get("/actuator/info")
                                    .expectProblem(503, "unavailable", "starting");
                            askedWhileStarting.set(true);
                        }))
                .run()) {
            assertThat(askedWhileStarting).isTrue();
            Http http = SampleService.stranger(context);
            assertThat(statuses(http)).containsExactly(200, 503, 503);
            up.set(true);
            assertThat(statuses(http)).containsExactly(200, 200, 200);
            up.set(false);
            assertThat(statuses(http)).containsExactly(200, 200, 503);
            AvailabilityChangeEvent.publish(context, LivenessState.BROKEN);
            http.get("/actuator/health/liveness").expect(503);
        }
    }

    @Test
    void readinessWaitsForAFirstCheckThatIsUnderWay() {
        Semaphore answer = new Semaphore(0);
        CachedHealthIndicator db = new CachedHealthIndicator("db", time, answer::acquire);
        new Thread(db::health).start();
        await().until(answer::hasQueuedThreads);
        FutureTask<Boolean> reached = new FutureTask<>(db::wasReached);
        Thread readiness = new Thread(reached);
        readiness.start();
        await().until(() -> readiness.getState() != Thread.State.RUNNABLE);
        answer.release();

        assertThat(reached).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(true);
    }

    @Test
    void aWrongSettingIsNamed() throws IOException {
        assertRefused("--rejoin.admin.token=short", "REJOIN_ADMIN_TOKEN");
        assertRefused("--rejoin.admin.port=99999", AdminProperties.PORT);
        assertRefused("--rejoin.admin.port=many", AdminProperties.PORT, "'many'");
        assertRefused("--rejoin.admin.bind=here", AdminProperties.BIND);
        assertRefused("--rejoin.admin.services.motd=motd", "rejoin.admin.services.motd");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();
            assertRefused("--rejoin.admin.port=" + port, "Cannot listen", AdminProperties.PORT);
            assertRefused("--management.server.port=" + port + " --server.port=" + port, "must differ");
        }
    }

    @Test
    void theTokenIsTakenAsTypedAndNeverPrinted() {
        String token = "${user.name}" + ServiceRig.ADMIN_TOKEN;
        AdminProperties properties = TestSettings.bind(AdminProperties.class, Map.of(AdminToken.SETTING, token));

        assertThat(properties.token()).isEqualTo(token);
        assertThat(properties.toString()).doesNotContain(ServiceRig.ADMIN_TOKEN);
    }

    private static void assertRefused(String arguments, String... causes) {
        assertThatThrownBy(() -> SampleService.builder().run(arguments.split(" ", -1)))
                .hasMessageContainingAll(causes);
    }

    private List<Integer> statuses(Http http) {
        time.advance(Duration.ofSeconds(1));
        return Stream.of("/liveness", "/readiness", "")
                .map(group -> http.get("/actuator/health" + group).status())
                .toList();
    }
}

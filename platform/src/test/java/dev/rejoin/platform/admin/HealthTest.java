package dev.rejoin.platform.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.support.GenericApplicationContext;

class HealthTest {
    private static final String TOKEN = "t".repeat(32);
    private final ManualTime time = new ManualTime();

    @Test
    void aSharedDependencyMattersToReadinessOnlyUntilItHasBeenReached() {
        AtomicBoolean up = new AtomicBoolean();
        try (AdminPort port = open(Map.of(AdminToken.SETTING, TOKEN, AdminPort.PORT, "0"));
                GenericApplicationContext context = new GenericApplicationContext()) {
            context.refresh();
            Http http = new Http(port.url().toString());
            assertThat(statuses(http)).containsExactly(200, 503, 503);
            http.with("Authorization", "Bearer " + TOKEN)
                    .get("/actuator/info")
                    .expectProblem(503, "unavailable", "starting");
            AdminMember member =
                    new AdminMember(App.MOTD, port, context, new GameCatalogue(), List.of(new Dependency("db", () -> {
                        if (!up.get()) {
                            throw new IOException("down");
                        }
                    })));
            member.onApplicationEvent(new AvailabilityChangeEvent<>(this, ReadinessState.ACCEPTING_TRAFFIC));
            assertThat(statuses(http)).containsExactly(200, 503, 503);
            up.set(true);
            assertThat(statuses(http)).containsExactly(200, 200, 200);
            up.set(false);
            assertThat(statuses(http)).containsExactly(200, 200, 503);
            member.onApplicationEvent(new AvailabilityChangeEvent<>(this, LivenessState.BROKEN));
            http.get("/actuator/health/liveness").expect(503);
        }
    }

    @Test
    void aWrongSettingIsNamed() {
        assertThatThrownBy(() -> open(Map.of(AdminToken.SETTING, "short"))).hasMessageContaining("REJOIN_ADMIN_TOKEN");
        assertThatThrownBy(() -> open(Map.of(AdminToken.SETTING, TOKEN, AdminPort.PORT, "99999")))
                .hasMessageContaining(AdminPort.PORT);
        assertThatThrownBy(() -> open(Map.of(AdminToken.SETTING, TOKEN, AdminPort.BIND, "here")))
                .hasMessageContaining(AdminPort.BIND);
        try (AdminPort taken = open(Map.of(AdminToken.SETTING, TOKEN, AdminPort.PORT, "0"))) {
            assertThatThrownBy(() -> open(Map.of(
                            AdminToken.SETTING,
                            TOKEN,
                            AdminPort.PORT,
                            "" + taken.url().getPort())))
                    .hasMessageContainingAll("Cannot listen", AdminPort.PORT);
        }
    }

    private AdminPort open(Map<String, Object> settings) {
        return new AdminPort(TestSettings.of(settings), "127.0.0.1", Set.of(App.MOTD), time);
    }

    private List<Integer> statuses(Http http) {
        time.advance(Duration.ofSeconds(1));
        return Stream.of("/liveness", "/readiness", "")
                .map(group -> http.get("/actuator/health" + group).status())
                .toList();
    }
}

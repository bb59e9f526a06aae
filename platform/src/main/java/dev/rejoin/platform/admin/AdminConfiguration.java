package dev.rejoin.platform.admin;

import dev.rejoin.platform.Build;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.Await;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.info.InfoEndpoint;
import org.springframework.boot.actuate.info.JavaInfoContributor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Puts an application on the admin port: its own, unless {@code rejoin serve} supplies one for all six. */
@Configuration(proxyBeanMethods = false)
@Import({AdminMember.class, AuditPost.class, PrometheusEndpoint.class})
public class AdminConfiguration {
    private static final Logger log = LoggerFactory.getLogger(AdminConfiguration.class);
    private static final String MISTAKES = "rejoin.game.file.mistakes";

    @Bean
    @ConditionalOnMissingBean
    AdminPort adminPort(App app, Environment environment, Clock clock) {
        AdminPort port =
                new AdminPort(environment, environment.getProperty("rejoin.bind", "127.0.0.1"), Set.of(app), clock);
        log.info("The admin port is at {}", port.url());
        return port;
    }

    @Bean
    Dependency backplaneHealth(Backplane backplane) {
        return new Dependency("backplane", () -> Await.result(backplane.ping()));
    }

    /** A mistake takes nothing down, so it leaves the status alone. */
    @Bean
    Dependency gameFilesHealth(GameCatalogue catalogue, MeterRegistry meters) {
        // Applications in one process share the catalogue, and may start at once.
        synchronized (AdminConfiguration.class) {
            if (meters.find(MISTAKES).gauge() == null) {
                meters.gauge(MISTAKES, catalogue, games -> games.mistakes().size());
            }
        }
        return new Dependency("gameFiles", () -> {}, () -> {
            List<String> mistakes = catalogue.mistakes();
            return mistakes.isEmpty() ? Map.of() : Map.of("mistakes", mistakes);
        });
    }

    @Bean
    InfoEndpoint infoEndpoint() {
        return new InfoEndpoint(List.of(
                info -> info.withDetail("build", Map.of("name", "rejoin", "version", Build.version())),
                new JavaInfoContributor()));
    }
}

package dev.rejoin.platform;

import dev.rejoin.platform.admin.ActuatorConfiguration;
import dev.rejoin.platform.admin.AdminConfiguration;
import dev.rejoin.platform.api.Verbatim;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.RedisBackplane;
import dev.rejoin.platform.backplane.RedisSettings;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.game.GamesFolder;
import dev.rejoin.platform.game.LastGoodFiles;
import dev.rejoin.platform.game.ShippedGames;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.hop.ServiceAddresses;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.LiveSessions;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.live.Replica;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.platform.restart.BackplaneRestartStore;
import dev.rejoin.platform.restart.RestartStore;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.platform.time.Ticker;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** What every application has. {@code rejoin serve} and tests supply the conditional beans, to share them. */
@Configuration(proxyBeanMethods = false)
@Import({
    AdminConfiguration.class,
    ActuatorConfiguration.class,
    LiveTables.class,
    LiveTopics.class,
    LiveSessions.class,
    OnlinePlayers.class,
    Events.class,
    Jobs.class,
    Limits.class,
    RateLimiter.class,
    Listeners.class,
    RefusedRequests.class,
    ServiceAddresses.class
})
public class PlatformConfiguration {

    /** Milliseconds survive JSON and PostgreSQL unchanged, so a time reads the same wherever it is shown. */
    public static Clock systemClock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }

    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return systemClock();
    }

    @Bean
    @ConditionalOnMissingBean
    Ticker ticker() {
        return Ticker.system();
    }

    @Bean
    @ConditionalOnMissingBean
    Backplane backplane(Environment environment, MeterRegistry meters) {
        return new RedisBackplane(new RedisSettings(environment), meters);
    }

    @Bean
    @ConditionalOnMissingBean
    RestartStore restartStore(Backplane backplane) {
        return new BackplaneRestartStore(backplane.records());
    }

    @Bean
    @ConditionalOnMissingBean
    GameCatalogue catalogue(Environment environment, RestartStore store, Jobs jobs) {
        String folder = environment.getProperty("rejoin.games");
        if (folder == null) {
            return ShippedGames.catalogue();
        }
        GameCatalogue catalogue = new GameCatalogue();
        LastGoodFiles games = new LastGoodFiles(Path.of(folder), catalogue, store);
        games.scan();
        jobs.every("games-folder", GamesFolder.SCAN_PERIOD, games::scan);
        return catalogue;
    }

    @Bean
    Gauge feedBacklog(App app, LiveTables tables, MeterRegistry meters) {
        return Gauge.builder("rejoin.feed.backlog", tables::backlog)
                .tag("service", app.id())
                .register(meters);
    }

    @Bean
    Replica replica() {
        return Replica.random();
    }

    @Bean
    Secret secret(Environment environment) {
        return new Secret(Verbatim.setting(environment, "rejoin.secret"));
    }

    @Bean
    Uptime uptime(App app, Backplane backplane, Clock clock, Jobs jobs) {
        Uptime uptime = new Uptime(backplane, clock);
        uptime.report(app, jobs);
        return uptime;
    }
}

package dev.rejoin.platform;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.internal.ServiceAddresses;
import dev.rejoin.contracts.internal.ServiceProperties;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.admin.ActuatorConfiguration;
import dev.rejoin.platform.admin.AdminConfiguration;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.RedisBackplane;
import dev.rejoin.platform.backplane.RedisProperties;
import dev.rejoin.platform.backplane.RedisSettings;
import dev.rejoin.platform.catalogue.GamesFolder;
import dev.rejoin.platform.catalogue.LastGoodFiles;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.BackplaneTables;
import dev.rejoin.platform.live.BackplaneTopics;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.platform.live.GameUseTracker;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.net.BindAddress;
import dev.rejoin.platform.net.ListenAddresses;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.platform.restart.BackplaneRestartStore;
import dev.rejoin.platform.restart.RestartStore;
import dev.rejoin.platform.time.SchedulingConfiguration;
import dev.rejoin.platform.time.Subscriptions;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.TaskScheduler;

/** What every application has. {@code rejoin serve} and tests supply the conditional beans, to share them. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({PlatformProperties.class, RedisProperties.class, ServiceProperties.class})
@Import({
    VerbatimSettings.class,
    AdminConfiguration.class,
    ActuatorConfiguration.class,
    GameUseTracker.class,
    GameMeters.class,
    BackplaneTables.class,
    BackplaneTopics.class,
    LiveSessions.class,
    OnlinePlayers.class,
    EventSender.class,
    SchedulingConfiguration.class,
    Uptime.class,
    Limits.class,
    RateLimiter.class,
    ListenAddresses.class,
    SocketListeners.class,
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
    Backplane backplane(RedisProperties redis, MeterRegistry meters) {
        return new RedisBackplane(new RedisSettings(redis), meters);
    }

    @Bean
    @ConditionalOnMissingBean
    RestartStore restartStore(Backplane backplane) {
        return new BackplaneRestartStore(backplane.records());
    }

    @Bean
    @ConditionalOnMissingBean
    GameCatalogue catalogue(
            PlatformProperties properties, RestartStore store, Subscriptions subscriptions, TaskScheduler scheduler) {
        String folder = properties.games();
        if (folder == null) {
            return ShippedGames.catalogue();
        }
        GameCatalogue catalogue = new GameCatalogue();
        LastGoodFiles games = new LastGoodFiles(Path.of(folder), catalogue, store);
        games.scan();
        subscriptions.add(
                () -> Subscription.of(scheduler.scheduleWithFixedDelay(games::scan, GamesFolder.SCAN_PERIOD)));
        return catalogue;
    }

    @Bean
    Gauge feedBacklog(App app, BackplaneTables tables, MeterRegistry meters) {
        return Gauge.builder("rejoin.feed.backlog", tables::backlog)
                .tag("service", app.id())
                .register(meters);
    }

    @Bean
    Replica replica() {
        return Replica.random();
    }

    @Bean
    DeploymentSecret secret(PlatformProperties properties) {
        return new DeploymentSecret(properties.secret());
    }

    @Bean
    BindAddress bindAddress(PlatformProperties properties) {
        return BindAddress.resolve(properties.bind());
    }
}

package dev.rejoin.cli.serve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.gateway.connection.PublicPortProperties;
import dev.rejoin.platform.PlatformConfiguration;
import dev.rejoin.platform.admin.AdminProperties;
import dev.rejoin.platform.admin.AdminToken;
import dev.rejoin.platform.admin.ManagementServer;
import dev.rejoin.platform.admin.ProcessMeters;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.catalogue.GamesFolder;
import dev.rejoin.platform.catalogue.LastGoodFiles;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.DatabaseDiscovery;
import dev.rejoin.platform.db.DatabaseProperties;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.platform.restart.RestartStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A whole deployment in this JVM. */
public final class ServeInstance implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ServeInstance.class);

    private final ServeOptions serveOptions;
    private final List<Object> extraBeans;
    private final Clock clock = PlatformConfiguration.systemClock();
    private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskSchedulerBuilder()
            // One for each job, as a backup or a start of PostgreSQL may take minutes.
            .poolSize(3)
            .threadNamePrefix("serve-")
            .customizers(made -> made.setDaemon(true))
            .build();
    private final StartupSequence startup = new StartupSequence();
    private final GameCatalogue catalogue = new GameCatalogue();
    private final Map<App, ConfigurableApplicationContext> applications = new ConcurrentHashMap<>();
    private final Map<String, String> settings = new ConcurrentHashMap<>();

    /** The extra beans go to every application, in place of its own. */
    public ServeInstance(ServeOptions serveOptions, Object... extraBeans) {
        this.serveOptions = serveOptions;
        this.extraBeans = List.of(extraBeans);
    }

    /** If this fails, whatever it started is stopped again. */
    public void start(Consumer<String> progress) {
        ServeSettings.requireValid(serveOptions.settings(), System.getenv().keySet());
        try {
            scheduler.initialize();
            startup.<AutoCloseable>start(() -> scheduler::shutdown);
            DataFolder folder = startup.start(() -> DataFolder.open(serveOptions.data()));
            configure(folder);
            configureAdminPort(folder);
            RestartStore store = DataFolder.restartStoreIn(serveOptions.data());
            watchGames(serveOptions.games() == null ? folder.games() : serveOptions.games(), store);
            ConnectionBudget connections = connect(folder, progress);
            Object[] shared = Stream.concat(
                            Stream.of(
                                    clock,
                                    catalogue,
                                    store,
                                    connections,
                                    new MemoryBackplane(),
                                    ProcessMeters.create(ServeSettings.resolve(settings))),
                            extraBeans.stream())
                    .toArray();
            HostedApplications.startAll(hostedApplication -> {
                progress.accept("Starting " + hostedApplication.title());
                ConfigurableApplicationContext context = startup.startUnawaited(
                        () -> hostedApplication.start(settings, serveOptions, shared, applications));
                applications.put(hostedApplication.app(), context);
                settings.put(
                        "rejoin.services." + hostedApplication.app().id(),
                        "http://127.0.0.1:" + portOf(hostedApplication.app()));
                context.getBeanProvider(DatabaseDiscovery.class).ifAvailable(ServeInstance::migrate);
            });
            startup.start(() -> publishAdminUrl(folder));
        } catch (RuntimeException e) {
            throw startup.abort(e);
        }
    }

    /** Runs a job now, and again after each pause. A stop interrupts it before anything else. */
    public void repeat(Runnable job, Duration pause) {
        startup.<AutoCloseable>start(() -> {
            Future<?> runs = scheduler.scheduleWithFixedDelay(job, pause);
            return () -> runs.cancel(true);
        });
    }

    public PostgresServer postgres() {
        return new PostgresServer(ServeSettings.bind(settings, DatabaseProperties.class));
    }

    public GameCatalogue catalogue() {
        return catalogue;
    }

    public Path gamesFolder() {
        return Path.of(requireNonNull(settings.get("rejoin.games")));
    }

    public ConfigurableApplicationContext application(App app) {
        return requireNonNull(applications.get(app));
    }

    /** The gateway, from this machine. */
    public URI url() {
        InetAddress ip =
                serveOptions.bind().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : serveOptions.bind();
        return URI.create(scheme() + IpAddresses.format(ip, portOf(App.GATEWAY)));
    }

    public URI adminUrl() {
        return ManagementServer.url(application(App.GATEWAY).getEnvironment());
    }

    /** A game, from this machine. */
    public URI urlOf(Game game) {
        boolean onLocalhost =
                serveOptions.bind().isAnyLocalAddress() || serveOptions.bind().equals(InetAddress.getLoopbackAddress());
        return URI.create(
                onLocalhost ? scheme() + game.localHostname() + ":" + portOf(App.GATEWAY) : url() + "/g/" + game.id());
    }

    @Override
    public void close() {
        startup.stop();
    }

    private String scheme() {
        return application(App.GATEWAY)
                        .getBean(PublicPortProperties.class)
                        .tls()
                        .isEnabled()
                ? "https://"
                : "http://";
    }

    private int portOf(App app) {
        return application(app).getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    private void configure(DataFolder folder) {
        if (serveOptions.port() == 0) {
            ServeSettings.PORTS.forEach(port -> settings.put(port, "0"));
        }
        settings.putAll(serveOptions.settings());
        settings.put("rejoin.bind", IpAddresses.format(serveOptions.bind()));
        settings.put("rejoin.secret", folder.secret("secret"));
        settings.put("rejoin.sealing-keys", folder.secret(DataFolder.SEALING_KEYS));
        // The gateway starts last. Better to find out now.
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(serveOptions.bind(), serveOptions.port()));
        } catch (IOException e) {
            throw CommandException.of(
                    "listen on TCP " + IpAddresses.format(serveOptions.bind(), serveOptions.port())
                            + " (--port and --bind move it)",
                    e);
        }
    }

    /** It stays on loopback whatever the players' listeners do. */
    private void configureAdminPort(DataFolder folder) {
        AdminProperties admin = ServeSettings.bind(settings, AdminProperties.class);
        settings.put(AdminProperties.BIND, requireNonNullElse(admin.bind(), "127.0.0.1"));
        // It opens with the gateway. If it is taken, better to find out now.
        ManagementServer.configure(ServeSettings.resolve(settings));
        if (admin.token().isEmpty()) {
            settings.put(AdminToken.SETTING, folder.secret(DataFolder.ADMIN_TOKEN));
        } else {
            folder.write(DataFolder.ADMIN_TOKEN, admin.token());
        }
    }

    /** This file and the token's lead {@code rejoin admin} to the admin port. */
    private AutoCloseable publishAdminUrl(DataFolder folder) {
        folder.write(DataFolder.ADMIN_URL, adminUrl().toString());
        return () -> Files.deleteIfExists(folder.resolve(DataFolder.ADMIN_URL));
    }

    private void watchGames(Path games, RestartStore store) {
        if (!Files.isDirectory(games)) {
            throw new CommandException("The games folder " + games + " (--games) is not a folder.");
        }
        settings.put("rejoin.games", games.toAbsolutePath().normalize().toString());
        LastGoodFiles folder = new LastGoodFiles(games, catalogue, store);
        folder.scan();
        startup.<AutoCloseable>start(
                () -> Subscription.of(scheduler.scheduleWithFixedDelay(folder::scan, GamesFolder.SCAN_PERIOD))::stop);
    }

    private ConnectionBudget connect(DataFolder folder, Consumer<String> progress) {
        if (ServeSettings.bind(settings, DatabaseProperties.class).url().isEmpty()) {
            progress.accept("Starting PostgreSQL");
            settings.putAll(startup.start(() -> EmbeddedDatabase.start(folder)).settings());
            startup.start(() -> new DatabaseRestarter(folder.resolve("postgres"), scheduler));
        }
        PostgresServer postgres = ServeSettings.reachPostgres(settings);
        return startup.start(() -> new ConnectionBudget(postgres, clock));
    }

    /** A game that fails shows in health and is tried again. */
    private static void migrate(DatabaseDiscovery databases) {
        DatabaseDiscovery.Outcome outcome;
        try {
            outcome = databases.prepareAll();
        } catch (SQLException e) {
            throw new CommandException("Cannot find the games' databases: " + e.getMessage(), e);
        }
        Map<String, String> failures = new LinkedHashMap<>();
        outcome.failures()
                .forEach((id, cause) -> failures.put(
                        id,
                        "Cannot prepare the database of %s: %s"
                                .formatted(
                                        id.equals(PostgresServer.BLANK) ? "the games that have stored nothing" : id,
                                        cause.getMessage())));
        outcome.fatal().map(failures::get).ifPresent(failure -> {
            throw new CommandException(failure);
        });
        failures.values().forEach(failure -> log.error("{} The other games are served.", failure));
    }
}

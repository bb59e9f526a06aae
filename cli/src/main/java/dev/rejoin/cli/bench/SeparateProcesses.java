package dev.rejoin.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.serve.EmbeddedDatabase;
import dev.rejoin.cli.serve.HostedApplication;
import dev.rejoin.cli.serve.ServeSettings;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.file.PrivateFiles;
import dev.rejoin.simulation.bench.ProcessUsage;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process for each application, the embedded PostgreSQL, and the machine's Valkey or Redis. */
final class SeparateProcesses implements Topology {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern STORE_READY = Pattern.compile("Ready to accept connections");
    private static final Pattern APPLICATION_READY = Pattern.compile("Started \\w+Application in ");

    private final ChildProcesses children;
    private final Path storeProgram;
    private final Map<String, ProcessHandle> applications = new LinkedHashMap<>();
    private @Nullable ProcessHandle store;
    private @Nullable EmbeddedDatabase database;
    private @Nullable DataFolder folder;

    SeparateProcesses(ChildProcesses children) {
        this.children = children;
        List<String> path = List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator));
        this.storeProgram = Stream.of("valkey-server", "redis-server")
                .flatMap(name -> path.stream().filter(each -> !each.isEmpty()).map(each -> Path.of(each, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new CommandException("--processes needs valkey-server or redis-server on the PATH."));
    }

    @Override
    public InetSocketAddress start(Path data, @Nullable Path games, Map<String, String> given) {
        Map<String, String> secrets = startDatabase(data);
        List<Integer> ports = freePorts(App.values().length + 1);
        secrets.put("rejoin.redis.url", startStore(data, ports.get(App.values().length)));

        Map<String, String> settings = new HashMap<>(given);
        ServeSettings.PORTS.forEach(port -> settings.put(port, "0"));
        settings.put("rejoin.bind", LOOPBACK);
        settings.put("rejoin.relay.drain-timeout", "1s");
        settings.put("rejoin.games", (games != null ? games : DataFolder.gamesIn(data)).toString());
        Map<App, Integer> portOf = new HashMap<>();
        for (App app : App.values()) {
            portOf.put(app, ports.get(portOf.size()));
            if (app != App.GATEWAY) {
                settings.put("rejoin.services." + app.id(), "http://" + LOOPBACK + ":" + portOf.get(app));
            }
        }
        // Other users can read a command line.
        Map<String, String> environment = new HashMap<>();
        secrets.forEach(
                (name, value) -> environment.put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));

        List<ChildProcesses.Server> servers = new ArrayList<>();
        for (HostedApplication application : HostedApplication.values()) {
            List<String> command = ChildProcesses.mainClass(application.source());
            settings.forEach((name, value) -> command.add("--" + name + "=" + value));
            command.add("--server.port=" + portOf.get(application.app()));
            servers.add(children.start(application.app().id(), command, environment, APPLICATION_READY));
        }
        servers.forEach(ChildProcesses.Server::awaitReady);
        servers.forEach(server -> applications.put(server.name(), server.process()));
        return new InetSocketAddress(
                IpAddresses.parseIp(LOOPBACK).orElseThrow(), requireNonNull(portOf.get(App.GATEWAY)));
    }

    @Override
    public ProcessUsage usage(ProcessHandle postgres) {
        return new ProcessUsage(
                Map.copyOf(applications), Map.of("postgres", postgres, storeName(), requireNonNull(store)));
    }

    @Override
    public synchronized void stop() {
        children.stopAll();
        try (DataFolder ignoredFolder = folder;
                EmbeddedDatabase ignoredDatabase = database) {
            folder = null;
            database = null;
        } catch (IOException e) {
            throw CommandException.of("stop the embedded PostgreSQL", e);
        }
    }

    /** Gives the settings that are secret. A stop waits for this, or PostgreSQL would be left running. */
    private synchronized Map<String, String> startDatabase(Path data) {
        DataFolder opened = DataFolder.open(data);
        folder = opened;
        database = EmbeddedDatabase.start(opened);
        Map<String, String> secrets = new HashMap<>(database.settings());
        secrets.put("rejoin.secret", opened.secret("secret"));
        secrets.put("rejoin.admin.token", opened.secret(DataFolder.ADMIN_TOKEN));
        secrets.put("rejoin.sealing-keys", opened.secret(DataFolder.SEALING_KEYS));
        return secrets;
    }

    /** Gives its URL. It keeps nothing on disk, as the guide to separate processes advises. */
    private String startStore(Path data, int port) {
        String password = Ids.secret();
        Path configuration = data.resolve("backplane.conf");
        try {
            PrivateFiles.write(configuration, """
                    bind %s
                    port %d
                    requirepass %s
                    save ""
                    appendonly no
                    """.formatted(LOOPBACK, port, password));
        } catch (IOException e) {
            throw CommandException.of("write " + configuration, e);
        }
        List<String> command = List.of(storeProgram.toString(), configuration.toString(), "--dir", data.toString());
        ChildProcesses.Server server = children.start(storeName(), command, Map.of(), STORE_READY);
        server.awaitReady();
        store = server.process();
        return "redis://:" + password + "@" + LOOPBACK + ":" + port;
    }

    private String storeName() {
        return storeProgram.getFileName().toString().replace("-server", "");
    }

    /** Below the range from which Linux gives ports unasked, so that none is taken while the applications start. */
    private static List<Integer> freePorts(int count) {
        List<Integer> ports = new ArrayList<>();
        for (int port = 10_000 + (int) (ProcessHandle.current().pid() % 1000) * 10; ports.size() < count; port++) {
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                ports.add(probe.getLocalPort());
            } catch (IOException taken) {
                if (port > 32_000) {
                    throw CommandException.of("find a free port", taken);
                }
            }
        }
        return ports;
    }
}

package dev.rejoin.cli.serve;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.WellKnownPort;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.gateway.connection.PublicPortProperties;
import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.natneg.adapter.gamespy.RelayPolicy;
import dev.rejoin.natneg.adapter.stun.StunSettings;
import dev.rejoin.natneg.relay.RelaySettings;
import dev.rejoin.platform.VerbatimSettings;
import dev.rejoin.platform.admin.AdminProperties;
import dev.rejoin.platform.admin.ManagementServer;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.platform.limit.Limits;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** The settings that an operator may give {@code serve}: with {@code --set}, or else in the environment. */
public final class ServeSettings {
    /** Every listener's port but the gateway's. */
    static final List<String> PORTS =
            List.of(WellKnownPort.ALL, "rejoin.admin.port", "rejoin.stun.port", "rejoin.relay.ports");

    private static final List<String> OTHERS = List.of(
            "rejoin.admin.bind",
            "rejoin.admin.token",
            "rejoin.db.url",
            "rejoin.db.username",
            "rejoin.db.password",
            "rejoin.db.prefix",
            "rejoin.db.connections",
            PublicPortProperties.TRUSTED_PROXIES,
            PublicPortProperties.CERTIFICATE,
            PublicPortProperties.KEY,
            "rejoin.stun.public-address",
            "rejoin.relay.public-address",
            "rejoin.relay.drain-timeout",
            "rejoin.relay.gamespy",
            "rejoin.servers.public-address",
            "rejoin.gamespy.default-game",
            "rejoin.limits.exempt");

    private ServeSettings() {}

    public static List<String> names() {
        return Stream.of(
                        PORTS.stream(),
                        Stream.of(WellKnownPort.values()).map(WellKnownPort::setting),
                        OTHERS.stream(),
                        Stream.of(Limit.values()).map(Limits::setting),
                        Stream.of(Rate.values()).map(Limits::setting))
                .flatMap(names -> names)
                .toList();
    }

    /** Reads every setting as its application will, so that a mistake is found before anything starts or migrates. */
    static void requireValid(Map<String, String> given, Collection<String> variables) {
        for (String name : given.keySet()) {
            if (name.startsWith("rejoin.") ? !names().contains(name) : !name.matches("(logging|management)\\..+")) {
                throw unknown(name);
            }
        }
        Set<String> known = names().stream().map(ServeSettings::letters).collect(Collectors.toSet());
        for (String name : variables) {
            // Other variables that start with REJOIN_ may be a script's, or a Kubernetes Service's.
            if (name.matches("REJOIN_(LIMITS|PORTS)_.*") && !known.contains(letters(name))) {
                throw unknown(name);
            }
        }
        Environment settings = resolve(given);
        Stream.of(WellKnownPort.values()).forEach(port -> port.configured(settings));
        new Limits(settings);
        new PublicAddress(settings);
        StunSettings.of(settings);
        RelaySettings.of(settings);
        RelayPolicy.of(settings);
        PublicPortProperties.of(settings);
        AdminProperties.of(settings);
        if (!settings.getProperty(ManagementServer.PORT, "0").matches("[0-9]{1,5}")) {
            throw new CommandException(
                    ManagementServer.PORT + " must be from 0 to 65535, as serve needs its admin port.");
        }
        Map<String, String> withDatabase = new HashMap<>(given);
        if (settings.getProperty("rejoin.db.url", "").isEmpty()) {
            withDatabase.put("rejoin.db.url", "jdbc:postgresql:embedded");
        }
        new PostgresServer(resolve(withDatabase));
    }

    private static CommandException unknown(String name) {
        return new CommandException(
                "There is no setting " + InputChecks.quote(name) + ". docs/reference/settings.md lists them.");
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[._-]", "");
    }

    /** What an application would see. */
    public static ConfigurableEnvironment resolve(Map<String, String> given) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("given", Map.copyOf(given)));
        ConfigurationPropertySources.attach(environment);
        VerbatimSettings.throughout(environment);
        return environment;
    }
}

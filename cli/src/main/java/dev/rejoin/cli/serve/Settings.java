package dev.rejoin.cli.serve;

import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.gateway.http.TlsSettings;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Verbatim;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.net.Port;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** The settings that an operator may give {@code serve}: with {@code --set}, or else in the environment. */
public final class Settings {
    /** Every listener's port but the gateway's. */
    static final List<String> PORTS = List.of(Port.ALL, "rejoin.admin.port", "rejoin.stun.port", "rejoin.relay.ports");

    private static final List<String> OTHERS = List.of(
            "rejoin.admin.bind",
            "rejoin.admin.token",
            "rejoin.db.url",
            "rejoin.db.username",
            "rejoin.db.password",
            "rejoin.db.prefix",
            "rejoin.db.connections",
            "rejoin.trusted-proxies",
            TlsSettings.CERTIFICATE,
            TlsSettings.KEY,
            "rejoin.stun.public-address",
            "rejoin.relay.public-address",
            "rejoin.relay.drain-timeout",
            "rejoin.relay.gamespy",
            "rejoin.servers.public-address",
            "rejoin.gamespy.default-game",
            "rejoin.limits.exempt");

    private Settings() {}

    public static List<String> names() {
        return Stream.of(
                        PORTS.stream(),
                        Stream.of(Port.values()).map(Port::setting),
                        OTHERS.stream(),
                        Stream.of(Limit.values()).map(Limits::setting),
                        Stream.of(Rate.values()).map(Limits::setting))
                .flatMap(names -> names)
                .toList();
    }

    /** A misspelt setting would otherwise be ignored without a word. */
    static void requireKnown(Collection<String> given) {
        for (String name : given) {
            if (name.startsWith("rejoin.") ? !names().contains(name) : !name.startsWith("logging.")) {
                throw new Failure("There is no setting " + Input.quote(name) + ". docs/settings.md lists them.");
            }
        }
    }

    /** What an application would see. */
    public static Environment resolve(Map<String, String> given) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("given", Map.copyOf(given)));
        ConfigurationPropertySources.attach(environment);
        Verbatim.throughout(environment);
        return environment;
    }
}

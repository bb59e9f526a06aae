package dev.rejoin.platform.admin;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.PlatformProperties;
import dev.rejoin.platform.VerbatimSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Map;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.server.Ssl;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/** Puts Actuator's management server where {@link AdminProperties} say, unless Boot's own settings say otherwise. */
public final class ManagementServer {
    /** With -1, an application has no Actuator. */
    public static final String PORT = "management.server.port";

    public static final int MAX_CONNECTIONS = 1000;

    private static final String ADDRESS = "management.server.address";
    private static final String TLS = "management.server.ssl.enabled";

    private ManagementServer() {}

    public static void initialize(ConfigurableApplicationContext context) {
        context.getBeanFactory().registerSingleton("adminProperties", configure(context.getEnvironment()));
    }

    /** Throws an {@link IllegalArgumentException} if a setting is wrong or the port is taken. */
    public static AdminProperties configure(ConfigurableEnvironment environment) {
        AdminProperties admin = VerbatimSettings.bind(environment, AdminProperties.class);
        String bind = requireNonNullElse(
                admin.bind(),
                VerbatimSettings.bind(environment, PlatformProperties.class).bind());
        // It has TLS only by settings of its own. Boot would give it the HTTP port's.
        boolean tls =
                Binder.get(environment).bind("management.server.ssl", Ssl.class).isBound();
        environment
                .getPropertySources()
                .addLast(new MapPropertySource("adminPort", Map.of(PORT, admin.port(), ADDRESS, bind, TLS, tls)));
        ManagementPortType type = ManagementPortType.get(environment);
        if (type == ManagementPortType.SAME) {
            // Boot would serve Actuator beside the public routes, where nothing asks for the token.
            throw new IllegalArgumentException(AdminProperties.PORT + " must differ from the HTTP port.");
        }
        if (type == ManagementPortType.DIFFERENT) {
            requireFree(addressIn(environment), environment.getRequiredProperty(PORT, Integer.class));
        }
        return admin;
    }

    /** The admin port of a running application, from this machine. */
    public static URI url(Environment environment) {
        InetAddress address = addressIn(environment);
        return URI.create((environment.getProperty(TLS, Boolean.class, false) ? "https://" : "http://")
                + IpAddresses.format(
                        address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address,
                        environment.getRequiredProperty("local.management.port", Integer.class))
                + environment.getProperty("management.server.base-path", ""));
    }

    private static InetAddress addressIn(Environment environment) {
        String address = environment.getRequiredProperty(ADDRESS).strip();
        return IpAddresses.parseIp(address.equalsIgnoreCase("localhost") ? "127.0.0.1" : address)
                .orElseThrow(() -> new IllegalArgumentException("The admin port (%s) needs an IP address, not %s."
                        .formatted(AdminProperties.BIND, InputChecks.quote(address))));
    }

    /** The management server is the last thing to start. Better to find out now. */
    private static void requireFree(InetAddress address, int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address, port));
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot listen on TCP %s (%s and %s move it): %s."
                            .formatted(
                                    IpAddresses.format(address, port),
                                    AdminProperties.PORT,
                                    AdminProperties.BIND,
                                    e.getMessage()),
                    e);
        }
    }
}

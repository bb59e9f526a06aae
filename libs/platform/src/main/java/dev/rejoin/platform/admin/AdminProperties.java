package dev.rejoin.platform.admin;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;

/**
 * The settings of the admin port.
 *
 * @param port the admin port's number, or 0 for a free one
 * @param bind the IP address that it binds to, by default rejoin.bind
 * @param token at least 32 ASCII characters, the same in every application
 * @param services the URL of each service's admin port, for a gateway whose own has another number
 */
@ConfigurationProperties(AdminProperties.PREFIX)
public record AdminProperties(
        @DefaultValue("8081") int port,
        @Nullable String bind,
        @DefaultValue("") String token,
        @DefaultValue Map<String, String> services) {
    static final String PREFIX = "rejoin.admin";
    public static final String PORT = PREFIX + ".port";
    public static final String BIND = PREFIX + ".bind";
    public static final String SERVICES = PREFIX + ".services.";

    public AdminProperties {
        if (port < 0 || port > 0xffff) {
            throw wrongPort(port);
        }
        if (bind != null) {
            bind = bind.strip().equalsIgnoreCase("localhost") ? "127.0.0.1" : bind.strip();
            if (IpAddresses.parseIp(bind).isEmpty()) {
                throw new IllegalArgumentException(
                        BIND + " must be an IP address such as 127.0.0.1, not " + InputChecks.quote(bind) + ".");
            }
        }
        if (!token.isEmpty()) {
            new AdminToken(token);
        }
        services.forEach((service, url) -> {
            if (!url.matches("https?://[A-Za-z0-9.:\\[\\]-]+/?")) {
                throw new IllegalArgumentException(
                        "%s%s must be an address such as http://%2$s:8081.".formatted(SERVICES, service));
            }
        });
    }

    /**
     * Binds without placeholders, so that the token stays as it was typed. Throws an {@link IllegalArgumentException}
     * that names a setting that is wrong.
     */
    public static AdminProperties of(Environment environment) {
        try {
            return new Binder(ConfigurationPropertySources.get(environment))
                    .bindOrCreate(PREFIX, AdminProperties.class);
        } catch (BindException e) {
            ConfigurationProperty property = e.getProperty();
            if (property != null && e.getName().toString().equals(PORT)) {
                throw wrongPort(property.getValue());
            }
            throw new IllegalArgumentException(
                    NestedExceptionUtils.getMostSpecificCause(e).getMessage(), e);
        }
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return "AdminProperties[port=%d, bind=%s, services=%s]".formatted(port, bind, services);
    }

    private static IllegalArgumentException wrongPort(Object port) {
        return new IllegalArgumentException(
                PORT + " must be from 0 to 65535, not " + InputChecks.quote(port.toString()) + ".");
    }
}

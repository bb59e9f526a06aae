package dev.rejoin.platform.admin;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.WrongSettingException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the admin port.
 *
 * @param port The number of the admin port, or 0 for a free one.
 * @param bind The IP address of the admin port. The default is loopback under serve, and else rejoin.bind.
 * @param token At least 32 ASCII characters, the same in every application.
 * @param services The URL of each service's admin port, for a gateway whose own has another number.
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
        if (!IpAddresses.isPort(port)) {
            throw new WrongSettingException(PORT, "from 0 to 65535", port);
        }
        if (bind != null) {
            bind = bind.strip().equalsIgnoreCase("localhost") ? "127.0.0.1" : bind.strip();
            if (IpAddresses.parseIp(bind).isEmpty()) {
                throw new WrongSettingException(BIND, "an IP address such as 127.0.0.1", bind);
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

    /** Leaves out the token. */
    @Override
    public String toString() {
        return "AdminProperties[port=%d, bind=%s, services=%s]".formatted(port, bind, services);
    }
}

package dev.rejoin.platform.hop;

import dev.rejoin.platform.live.App;
import java.net.URI;
import org.springframework.core.env.Environment;

/** Where the services are: {@code rejoin.services.motd} and so on. */
public final class ServiceAddresses {
    private final Environment environment;

    public ServiceAddresses(Environment environment) {
        this.environment = environment;
    }

    public URI of(App service) {
        String setting = "rejoin.services." + service.id();
        String url = environment.getProperty(setting, "");
        if (!url.matches("https?://[^/\\s]+/?")) {
            throw new IllegalArgumentException(
                    "Set %s to the address of %s-service, such as http://%2$s:8080.".formatted(setting, service.id()));
        }
        return URI.create(url.replaceFirst("/$", ""));
    }
}

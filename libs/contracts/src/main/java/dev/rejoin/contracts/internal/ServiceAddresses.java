package dev.rejoin.contracts.internal;

import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the services are: {@code rejoin.services.motd} and so on, each a list of replicas. */
public final class ServiceAddresses {
    private static final Pattern URL = Pattern.compile("https?://([A-Za-z0-9.-]+|\\[[0-9A-Fa-f:.]+])(:[0-9]{1,5})?/?");

    private final ServiceProperties properties;
    private final Clock clock;

    public ServiceAddresses(ServiceProperties properties, Clock clock) {
        this.properties = properties;
        this.clock = clock;
    }

    public ServiceReplicas of(App service) {
        List<String> urls = Stream.of(properties.urlsOf(service).split(",", -1))
                .map(String::strip)
                .toList();
        if (!urls.stream().allMatch(URL.asMatchPredicate())) {
            throw new IllegalArgumentException(
                    "Set rejoin.services.%s (REJOIN_SERVICES_%s) to the address of %1$s-service, such as http://%1$s:8080, or to those of its replicas with commas between them."
                            .formatted(service.id(), service.name()));
        }
        return new ServiceReplicas(
                urls.stream()
                        .map(url -> URI.create(url.replaceFirst("/$", "")))
                        .distinct()
                        .toList(),
                clock);
    }
}

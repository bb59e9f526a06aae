package dev.rejoin.gateway.admin;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.admin.AdminPort;
import dev.rejoin.platform.admin.AdminRelay;
import dev.rejoin.platform.admin.AdminReply;
import dev.rejoin.platform.admin.AdminRequest;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.ServiceAddresses;
import dev.rejoin.platform.live.App;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Passes an admin's request to the admin port of the service that owns it, so that one address serves for all. */
@Component
class ServiceRelay implements AdminRelay {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration TIMEOUT = Duration.ofSeconds(40);
    private static final Map<String, App> OWNERS = Map.ofEntries(
            Map.entry("games", App.MOTD),
            Map.entry("motd", App.MOTD),
            Map.entry("motdfile", App.MOTD),
            Map.entry("availability", App.MOTD),
            Map.entry("notices", App.MOTD),
            Map.entry("refused", App.MOTD),
            Map.entry("audit", App.MOTD),
            Map.entry("profiles", App.PROFILE),
            Map.entry("sessions", App.PROFILE),
            Map.entry("bans", App.PROFILE),
            Map.entry("mutes", App.PROFILE),
            Map.entry("servers", App.LOBBY),
            Map.entry("chatusers", App.LOBBY),
            Map.entry("snapshots", App.MATCH),
            Map.entry("persistent", App.MATCH),
            Map.entry("matches", App.MATCH));

    private final Map<App, List<String>> addresses = new EnumMap<>(App.class);
    private final SingletonSupplier<HttpClient> client = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build());

    /** By default a service's admin port is on its own host, and has the same number as the gateway's. */
    ServiceRelay(ServiceAddresses services, Environment environment) {
        for (App owner : Set.copyOf(OWNERS.values())) {
            String url = environment.getProperty(settingOf(owner));
            if (url != null && !url.matches("https?://[A-Za-z0-9.:\\[\\]-]+/?")) {
                throw new IllegalArgumentException(
                        "%s must be an address such as http://%s:8081.".formatted(settingOf(owner), owner.id()));
            }
            addresses.put(
                    owner,
                    url != null
                            ? List.of(url.replaceFirst("/$", ""))
                            : services.of(owner).all().stream()
                                    .map(replica -> "http://" + replica.getHost() + ":" + AdminPort.portIn(environment))
                                    .distinct()
                                    .toList());
        }
    }

    @Override
    public Set<String> endpoints() {
        return OWNERS.keySet();
    }

    @Override
    public AdminReply pass(String endpoint, AdminRequest request) {
        App owner = requireNonNull(OWNERS.get(endpoint));
        if (!Set.of("GET", "POST", "DELETE").contains(request.method())) {
            throw new Refusal(Code.METHOD_NOT_ALLOWED, "The admin port takes DELETE, GET, POST.")
                    .withHeader("Allow", "DELETE, GET, POST");
        }
        return passTo(owner, requireNonNull(addresses.get(owner)).iterator(), request);
    }

    /** Goes on to the next replica only if the request was never sent. */
    private AdminReply passTo(App owner, Iterator<String> replicas, AdminRequest request) {
        String address = replicas.next();
        String query = request.target().getRawQuery();
        try {
            HttpResponse<String> response = client.obtain()
                    .send(
                            HttpRequest.newBuilder(URI.create(address
                                            + request.target().getRawPath()
                                            + (query == null ? "" : "?" + query)))
                                    .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.bytes()))
                                    .header("Authorization", request.authorization())
                                    .header(AdminRequest.RELAYED, "1")
                                    .timeout(TIMEOUT)
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            Map<String, String> headers = new HashMap<>();
            Stream.of("Content-Type", "Retry-After", "Allow", "WWW-Authenticate")
                    .forEach(name -> response.headers().firstValue(name).ifPresent(value -> headers.put(name, value)));
            return new AdminReply(response.statusCode(), headers, response.body());
        } catch (IOException | IllegalArgumentException e) {
            if (replicas.hasNext() && (e instanceof ConnectException || e instanceof HttpConnectTimeoutException)) {
                return passTo(owner, replicas, request);
            }
            throw Refusal.unavailable("The admin port of %s-service does not answer at %s (%s)."
                    .formatted(owner.id(), address, settingOf(owner)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailable("The gateway is stopping.");
        }
    }

    private static String settingOf(App service) {
        return "rejoin.admin.services." + service.id();
    }
}

package dev.rejoin.platform.admin;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Verbatim;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.App;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.springframework.core.env.PropertyResolver;

/** A process's one admin port, with the endpoints of every application in it. Only health answers without the token. */
public final class AdminPort implements AutoCloseable {
    public static final String PORT = "rejoin.admin.port";
    public static final String BIND = "rejoin.admin.bind";
    public static final int DEFAULT_PORT = 8081;

    private final Set<App> expected;
    private final AdminToken token;
    private final InetAddress bind;
    private final Map<App, AdminMember> members = new ConcurrentSkipListMap<>();
    private final Health health;
    private final AdminListener listener;

    /**
     * Listens at once. Throws an {@link IllegalArgumentException} that names a setting that is wrong.
     *
     * @param expected the applications that will join; it is not ready without them all
     */
    public AdminPort(PropertyResolver settings, String defaultBind, Set<App> expected, Clock clock) {
        this.expected = Set.copyOf(expected);
        this.token = new AdminToken(Verbatim.setting(settings, AdminToken.SETTING));
        this.health = new Health(this.expected, members, clock);
        this.bind = bindIn(settings, defaultBind);
        int port = portIn(settings);
        try {
            this.listener = new AdminListener(new InetSocketAddress(bind, port), this::answer);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot listen on TCP %s (%s and %s move it): %s."
                            .formatted(Addresses.format(bind, port), PORT, BIND, e.getMessage()),
                    e);
        }
    }

    public static InetAddress bindIn(PropertyResolver settings, String byDefault) {
        String address = settings.getProperty(BIND, byDefault).strip();
        return Addresses.parseIp(address.equalsIgnoreCase("localhost") ? "127.0.0.1" : address)
                .orElseThrow(() -> new IllegalArgumentException(
                        BIND + " must be an IP address such as 127.0.0.1, not " + Input.quote(address) + "."));
    }

    public static int portIn(PropertyResolver settings) {
        String port = settings.getProperty(PORT, Integer.toString(DEFAULT_PORT)).strip();
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 0xffff) {
            throw new IllegalArgumentException(PORT + " must be from 0 to 65535, not " + Input.quote(port) + ".");
        }
        return Integer.parseInt(port);
    }

    /** From this machine. */
    public URI url() {
        return URI.create("http://"
                + Addresses.format(
                        bind.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bind, listener.port()));
    }

    @Override
    public void close() {
        listener.close();
    }

    void join(App app, AdminMember member, List<Dependency> dependencies) {
        dependencies.forEach(health::watch);
        members.put(app, member);
    }

    private AdminReply answer(AdminRequest request) {
        boolean admitted = token.admits(request.authorization());
        boolean asksForHealth = request.method().equals("GET")
                && String.valueOf(request.target().getRawPath()).matches("/actuator/health(/[a-z]*)?");
        if (asksForHealth) {
            return health.answer(request.path().subList(1, request.path().size()), admitted);
        }
        if (!admitted) {
            throw new Refusal(
                    Code.BAD_CREDENTIALS,
                    request.relayed()
                            ? "The gateway and the service must have the same " + AdminToken.SETTING + "."
                            : "This needs the header 'Authorization: Bearer <admin token>', with the right token.");
        }
        if (!members.keySet().containsAll(expected)
                || !members.values().stream().allMatch(AdminMember::hasStarted)) {
            throw Refusal.unavailable("Rejoin is still starting.");
        }
        return request.path().isEmpty() ? index() : dispatch(request.path().get(0), request);
    }

    private AdminReply dispatch(String endpoint, AdminRequest request) {
        for (AdminMember member : members.values()) {
            if (member.operations().endpoints().contains(endpoint)) {
                return member.operations().run(request);
            }
        }
        if (request.relayed()) {
            throw Refusal.unavailable("The gateway looked for " + Input.quote(endpoint)
                    + " at another application's admin port. Check its settings rejoin.admin.services.*.");
        }
        return relays().filter(relay -> relay.endpoints().contains(endpoint))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.notFound(
                                "There is no such endpoint here. GET /actuator lists them, and the gateway's admin port has them all."))
                .pass(endpoint, request);
    }

    private AdminReply index() {
        Map<String, Object> links = new TreeMap<>();
        Stream.of(
                        Stream.of("health"),
                        members.values().stream().flatMap(member -> member.operations().endpoints().stream()),
                        relays().flatMap(relay -> relay.endpoints().stream()))
                .flatMap(names -> names)
                .forEach(name -> links.put(name, Map.of("href", "/actuator/" + name)));
        return AdminReply.json(200, Map.of("_links", links));
    }

    private Stream<AdminRelay> relays() {
        return members.values().stream().flatMap(member -> member.relay().stream());
    }
}

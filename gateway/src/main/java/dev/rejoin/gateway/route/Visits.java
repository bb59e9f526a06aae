package dev.rejoin.gateway.route;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.http.Authority;
import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.gateway.http.Request;
import dev.rejoin.platform.api.AddressRanges;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.game.WebFile;
import dev.rejoin.platform.net.RefusedRequests;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Works out the route, the game and the player's address of a request. */
@Component
public class Visits {
    private static final String GAME_PREFIX = "/g/";

    private static final String TRUSTED_PROXIES = "rejoin.trusted-proxies";

    private final GameCatalogue catalogue;
    private final RefusedRequests refused;
    private final AddressRanges trustedProxies;

    Visits(GameCatalogue catalogue, RefusedRequests refused, Environment environment) {
        this.refused = refused;
        this.catalogue = catalogue;
        this.trustedProxies = trustedProxies(environment);
    }

    /** Throws an {@link IllegalArgumentException} if the setting is wrong. */
    public static AddressRanges trustedProxies(Environment environment) {
        return AddressRanges.parse(
                TRUSTED_PROXIES,
                Binder.get(environment)
                        .bind(TRUSTED_PROXIES, Bindable.listOf(String.class))
                        .orElseGet(List::of));
    }

    public Visit of(Exchange exchange) {
        Request request = exchange.request();
        InetSocketAddress local = request.local();
        Authority host = Authority.parse(requireNonNullElse(request.header(HttpHeaderNames.HOST), ""))
                .orElseGet(() -> new Authority("", Addresses.format(local.getAddress(), local.getPort())));
        String hostname = host.hostname();

        String path = request.path();
        Optional<Game> game;
        Optional<WebFile> file = Optional.empty();
        if (path.startsWith(GAME_PREFIX)) {
            int slash = path.indexOf('/', GAME_PREFIX.length());
            String id = path.substring(GAME_PREFIX.length(), slash < 0 ? path.length() : slash);
            game = Optional.of(
                    catalogue.byId(id).orElseThrow(() -> unknownGame("There is no game " + Input.quote(id) + ".")));
            path = path.substring(GAME_PREFIX.length() + id.length());
        } else {
            Optional<OldAddresses.Found> old = OldAddresses.find(catalogue, hostname, path, request);
            game = old.map(OldAddresses.Found::game).or(() -> catalogue.byHostname(hostname));
            path = old.map(OldAddresses.Found::path).orElse(path);
            file = old.map(OldAddresses.Found::file);
        }

        List<Route> fitting = file.isPresent() ? List.of(Routes.WEB_FILE) : Routes.fitting(path);
        boolean lacksGame =
                game.isEmpty() && fitting.stream().noneMatch(route -> route.access() == Route.Access.ANYWHERE);
        if ((lacksGame || fitting.isEmpty()) && OldAddresses.isOld(catalogue, hostname)) {
            // Without the query, which may identify a player.
            refused.add("http", hostname, "not-found", request.method() + " " + request.path());
        }
        if (lacksGame) {
            throw unknownGame("No game has the hostname " + Input.quote(hostname)
                    + ". Use a game's hostname, or put /g/{game} before the path.");
        }
        String query = request.query();
        String target = file.map(listed -> Routes.WEB_FILE.template() + "?path=" + listed.path())
                .orElse(query == null ? path : path + "?" + query);
        return new Visit(
                choose(fitting, request.method(), path),
                game.orElse(null),
                target,
                playerAddress(request),
                scheme(request) + "://" + host.withPort(),
                local.getAddress(),
                exchange.requestId(),
                exchange.loop());
    }

    public boolean isProxy(InetAddress peer) {
        return trustedProxies.contains(peer);
    }

    private static Route choose(List<Route> fitting, HttpMethod method, String path) {
        if (fitting.isEmpty()) {
            throw Refusal.notFound(
                    "There is no route " + Input.quote(path) + ". GET /v1/openapi.yaml describes the routes.");
        }
        HttpMethod wanted = method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method;
        return fitting.stream()
                .filter(route -> route.method().equals(wanted))
                .findFirst()
                .orElseThrow(() -> {
                    String allowed = fitting.stream()
                            .map(route -> route.method().name())
                            .distinct()
                            .collect(Collectors.joining(", "));
                    return new Refusal(Code.METHOD_NOT_ALLOWED, "This route takes " + allowed + ".")
                            .withHeader("Allow", allowed);
                });
    }

    /** Each proxy appends whom it heard from. The last entry that is no trusted proxy is the last that can be believed. */
    public InetAddress playerAddress(Request request) {
        InetAddress address = request.peer();
        if (isProxy(address)) {
            List<String> hops = List.of(request.headerList("X-Forwarded-For").split(",", -1));
            for (int i = hops.size() - 1; i >= 0 && trustedProxies.contains(address); i--) {
                String hop = hops.get(i).strip();
                Optional<InetAddress> earlier =
                        Addresses.parseIp(hop).or(() -> Addresses.parse(hop).map(InetSocketAddress::getAddress));
                if (earlier.isEmpty()) {
                    break;
                }
                address = earlier.get();
            }
        }
        return address;
    }

    private String scheme(Request request) {
        boolean secure = request.secure()
                || (isProxy(request.peer()) && "https".equalsIgnoreCase(request.header("X-Forwarded-Proto")));
        return secure ? "https" : "http";
    }

    private static Refusal unknownGame(String cause) {
        return new Refusal(Code.UNKNOWN_GAME, cause + " GET /v1/games lists the games.");
    }
}

package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.hop.ServiceAddresses;
import dev.rejoin.platform.hop.ServiceReplicas;
import dev.rejoin.platform.live.App;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.HttpClient;

/** Calls that the gateway makes itself, on the connections that it also proxies over. */
@Component
public class ServiceCalls {
    private static final Logger log = LoggerFactory.getLogger(ServiceCalls.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_ANSWER_BYTES = 64 << 20;

    private final Map<App, ServiceReplicas> replicas = new EnumMap<>(App.class);
    private final Secret secret;
    private final WebClient client;

    ServiceCalls(ServiceAddresses services, Secret secret, HttpClient connections) {
        EnumSet.complementOf(EnumSet.of(App.GATEWAY)).forEach(service -> replicas.put(service, services.of(service)));
        this.secret = secret;
        this.client = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(connections))
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(MAX_ANSWER_BYTES))
                .build();
    }

    List<URI> addresses() {
        return replicas.values().stream()
                .flatMap(service -> service.all().stream())
                .distinct()
                .toList();
    }

    /**
     * Makes a call at one of a service's replicas. It goes on to the next if it could not connect, and also if the
     * connection broke and the call may be repeated.
     */
    <T> Mono<T> atAnyReplica(App service, BooleanSupplier repeatable, Function<URI, Mono<T>> call) {
        ServiceReplicas all = requireNonNull(replicas.get(service));
        return attempt(all, all.attempts().iterator(), repeatable, call)
                .onErrorMap(failure -> unreachable(service, failure));
    }

    private static <T> Mono<T> attempt(
            ServiceReplicas all, Iterator<URI> attempts, BooleanSupplier repeatable, Function<URI, Mono<T>> call) {
        URI replica = attempts.next();
        return call.apply(replica).onErrorResume(failure -> {
            boolean neverSent = isCausedBy(
                    failure, ConnectException.class, UnknownHostException.class, NoRouteToHostException.class);
            boolean broke = isCausedBy(failure, IOException.class, AbortedException.class);
            if (broke
                    || isCausedBy(
                            failure,
                            TimeoutException.class,
                            org.springframework.cloud.gateway.support.TimeoutException.class)) {
                all.failed(replica);
            }
            return attempts.hasNext() && (neverSent || (broke && repeatable.getAsBoolean()))
                    ? attempt(all, attempts, repeatable, call)
                    : Mono.error(failure);
        });
    }

    private static boolean isCausedBy(@Nullable Throwable failure, Class<?>... kinds) {
        return failure != null
                && (Stream.of(kinds).anyMatch(kind -> kind.isInstance(failure))
                        || isCausedBy(failure.getCause(), kinds));
    }

    /** What a service is told of a request. None of the player's own headers is among it. */
    HttpHeaders headersFor(Visit visit) {
        HttpHeaders headers = new HttpHeaders();
        headers.set(Hop.SECRET, secret.reveal());
        if (visit.game() != null) {
            headers.set(Hop.GAME, visit.game().id());
        }
        headers.set(Hop.ADDRESS, Addresses.format(visit.address()));
        headers.set(Hop.ORIGIN, visit.origin());
        headers.set(Hop.LOCAL_ADDRESS, Addresses.format(visit.reachedAt()));
        headers.set(Hop.REQUEST_ID, visit.requestId());
        return headers;
    }

    /** Gives the service's answer, whatever its status. The call must bear repeating. */
    Mono<ResponseEntity<byte[]>> call(Visit visit, App service, HttpMethod method, String target) {
        return atAnyReplica(
                service,
                () -> true,
                replica -> client.method(method)
                        .uri(URI.create(replica + target))
                        .headers(headers -> headers.addAll(headersFor(visit)))
                        .exchangeToMono(response -> response.toEntity(byte[].class))
                        .timeout(TIMEOUT));
    }

    private static Refusal unreachable(App service, Throwable failure) {
        log.debug("{}-service did not answer", service.id(), failure);
        return Refusal.unavailable(service.id() + "-service does not answer.");
    }
}

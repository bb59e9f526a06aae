package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.hop.ServiceAddresses;
import dev.rejoin.platform.live.App;
import java.net.URI;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** Calls that the gateway makes itself, on the connections that it also proxies over. */
@Component
public class ServiceCalls {
    private static final Logger log = LoggerFactory.getLogger(ServiceCalls.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_ANSWER_BYTES = 64 << 20;

    private final Map<App, URI> addresses = new EnumMap<>(App.class);
    private final Secret secret;
    private final WebClient client;

    ServiceCalls(ServiceAddresses services, Secret secret, HttpClient connections) {
        EnumSet.complementOf(EnumSet.of(App.GATEWAY)).forEach(service -> addresses.put(service, services.of(service)));
        this.secret = secret;
        this.client = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(connections))
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(MAX_ANSWER_BYTES))
                .build();
    }

    Map<App, URI> addresses() {
        return addresses;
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

    /** Gives the service's answer, whatever its status. */
    Mono<ResponseEntity<byte[]>> call(Visit visit, App service, HttpMethod method, String target) {
        return client.method(method)
                .uri(URI.create(addresses.get(service) + target))
                .headers(headers -> headers.addAll(headersFor(visit)))
                .exchangeToMono(response -> response.toEntity(byte[].class))
                .timeout(TIMEOUT)
                .onErrorMap(failure -> unreachable(service, failure));
    }

    static Refusal unreachable(App service, Throwable failure) {
        log.debug("{}-service did not answer", service.id(), failure);
        return Refusal.unavailable(service.id() + "-service does not answer.");
    }
}

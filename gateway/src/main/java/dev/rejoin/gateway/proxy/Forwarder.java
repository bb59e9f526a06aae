package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.route.Route;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.LiveSession;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Hands a request to Spring Cloud Gateway, for the service that owns its route. The body is read whole first, so a slow
 * or endless one holds no thread of a service.
 */
@Configuration(proxyBeanMethods = false)
public class Forwarder {
    private static final String REPLICA = Forwarder.class.getName() + ".replica";
    private static final Pattern IDEMPOTENCY_KEY = Pattern.compile("[ -~]{1,128}");
    private static final Duration BODY_TIMEOUT = Duration.ofSeconds(15);

    private final ServiceCalls services;
    private final Secret secret;
    private final int maxBodyBytes;

    Forwarder(ServiceCalls services, Secret secret, Limits limits) {
        this.services = services;
        this.secret = secret;
        this.maxBodyBytes = limits.of(Limit.REQUEST_BYTES);
    }

    @Bean
    RouteLocator serviceRoutes(RouteLocatorBuilder builder) {
        RouteLocatorBuilder.Builder routes = builder.routes();
        services.addresses()
                .forEach(address -> routes.route(
                        address.toString(),
                        route -> route.predicate(exchange -> address.equals(exchange.getAttribute(REPLICA)))
                                .uri(address)));
        return routes.build();
    }

    public Mono<Void> forward(
            ServerWebExchange exchange, WebFilterChain chain, Visit visit, @Nullable LiveSession session) {
        App owner = visit.route().owner();
        return bodyOf(exchange.getRequest()).flatMap(body -> {
            HttpHeaders headers = services.headersFor(visit);
            if (session != null) {
                headers.set(Hop.SESSION, Hop.encode(session));
            }
            String idempotencyKey = exchange.getRequest().getHeaders().getFirst("Idempotency-Key");
            if (idempotencyKey != null && visit.route().kind() == Route.Kind.CREATES) {
                headers.set(Hop.REQUEST_KEY, requestKey(visit, session, idempotencyKey, body));
            }
            // Every body is JSON, whatever it is called: curl -d and old HTTP stacks call it a form.
            headers.setContentType(MediaType.APPLICATION_JSON);
            headers.setContentLength(body.length);
            Route.Kind kind = visit.route().kind();
            boolean harmless = kind == Route.Kind.CREATES ? idempotencyKey != null : kind != Route.Kind.ONCE;
            ServerWebExchange rewritten = exchange.mutate()
                    .request(new Rewritten(exchange, visit, headers, body))
                    .build();
            return services.atAnyReplica(
                    owner,
                    () -> harmless && exchange.getAttribute(ServerWebExchangeUtils.CLIENT_RESPONSE_ATTR) == null,
                    replica -> {
                        ServerWebExchangeUtils.removeAlreadyRouted(exchange);
                        exchange.getAttributes().put(REPLICA, replica);
                        return chain.filter(rewritten);
                    });
        });
    }

    private String requestKey(Visit visit, @Nullable LiveSession session, String idempotencyKey, byte[] body) {
        if (!IDEMPOTENCY_KEY.matcher(idempotencyKey).matches()) {
            throw Refusal.invalid("'Idempotency-Key' must be 1 to 128 printable ASCII characters.");
        }
        String caller = session == null ? "" : Integer.toString(session.profileId());
        return secret.digest(String.join("\n", visit.requireGame().id(), caller, visit.target(), idempotencyKey), body);
    }

    private Mono<byte[]> bodyOf(ServerHttpRequest request) {
        long declared = request.getHeaders().getContentLength();
        if (declared > maxBodyBytes) {
            return Mono.error(tooLarge());
        }
        if (declared <= 0 && !request.getHeaders().containsHeader(HttpHeaders.TRANSFER_ENCODING)) {
            return Mono.just(new byte[0]);
        }
        return DataBufferUtils.join(request.getBody(), maxBodyBytes)
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.readableByteCount()];
                    buffer.read(bytes);
                    DataBufferUtils.release(buffer);
                    return bytes;
                })
                .defaultIfEmpty(new byte[0])
                .timeout(BODY_TIMEOUT)
                .onErrorMap(failure -> failure instanceof DataBufferLimitException
                        ? tooLarge()
                        : Refusal.invalid("The request body did not arrive whole within " + BODY_TIMEOUT.toSeconds()
                                        + " s.")
                                .withHeader(HttpHeaders.CONNECTION, "close"));
    }

    private Refusal tooLarge() {
        return new Refusal(Code.TOO_LARGE, "A request body may have " + maxBodyBytes + " bytes.");
    }

    private static final class Rewritten extends ServerHttpRequestDecorator {
        private final URI uri;
        private final HttpHeaders headers;
        private final Flux<DataBuffer> body;

        Rewritten(ServerWebExchange exchange, Visit visit, HttpHeaders headers, byte[] body) {
            super(exchange.getRequest());
            this.uri = URI.create("http://gateway" + visit.target());
            this.headers = headers;
            this.body = body.length == 0
                    ? Flux.empty()
                    : Flux.defer(() ->
                            Flux.just(exchange.getResponse().bufferFactory().wrap(body)));
        }

        @Override
        public URI getURI() {
            return uri;
        }

        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public Flux<DataBuffer> getBody() {
            return body;
        }
    }
}

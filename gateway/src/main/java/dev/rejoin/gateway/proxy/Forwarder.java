package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.http.Request;
import dev.rejoin.gateway.http.ServiceConnections;
import dev.rejoin.gateway.route.Route;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.LiveSession;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Hands a request to the service that owns its route. It has arrived whole, so a slow client holds no thread there. */
@Component
public class Forwarder {
    private static final Pattern IDEMPOTENCY_KEY = Pattern.compile("[ -~]{1,128}");

    private final ServiceCalls services;
    private final Secret secret;
    private final RateLimiter limiter;
    private final FreshReads fresh;

    Forwarder(ServiceCalls services, Secret secret, RateLimiter limiter, FreshReads fresh) {
        this.limiter = limiter;
        this.fresh = fresh;
        this.services = services;
        this.secret = secret;
    }

    public CompletableFuture<Reply> forward(Request request, Visit visit, @Nullable LiveSession session) {
        // Sessions are free, so their rate alone would not bound an address.
        limiter.take(Rate.FORWARDED_REQUESTS_PER_ADDRESS, visit.address());
        Route route = visit.route();
        HttpHeaders headers = services.headersFor(visit);
        if (session != null) {
            headers.set(Hop.SESSION, Hop.encode(session));
        }
        String idempotencyKey = request.header("Idempotency-Key");
        if (idempotencyKey != null && route.kind() == Route.Kind.CREATES) {
            headers.set(Hop.REQUEST_KEY, requestKey(visit, session, idempotencyKey, request.body()));
        }
        boolean reads = route.method().equals(io.netty.handler.codec.http.HttpMethod.GET);
        if (!reads) {
            // Every body is JSON, whatever it is called: curl -d and old HTTP stacks call it a form.
            headers.set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
            headers.setInt(HttpHeaderNames.CONTENT_LENGTH, request.body().length);
        }
        boolean repeatable =
                route.kind() == Route.Kind.CREATES ? idempotencyKey != null : route.kind() != Route.Kind.ONCE;
        Supplier<CompletableFuture<Reply>> call = () -> services.atAnyReplica(
                visit,
                route.owner(),
                repeatable,
                new ServiceConnections.Call(
                        route.method(), visit.target(), headers, reads ? ServiceCalls.NO_BODY : request.body()));
        return reads && session == null ? fresh.admit(visit, call) : call.get();
    }

    private String requestKey(Visit visit, @Nullable LiveSession session, String idempotencyKey, byte[] body) {
        if (!IDEMPOTENCY_KEY.matcher(idempotencyKey).matches()) {
            throw Refusal.invalid("'Idempotency-Key' must be 1 to 128 printable ASCII characters.");
        }
        String caller = session == null ? "" : Integer.toString(session.profileId());
        return secret.digest(String.join("\n", visit.requireGame().id(), caller, visit.target(), idempotencyKey), body);
    }
}

package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.live.LiveSessions;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds the session behind a request's bearer token. */
@Component
public class TokenCheck {
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +(\\S+) *");

    private final LiveSessions sessions;
    private final ServiceCalls services;
    private final RateLimiter limiter;

    TokenCheck(LiveSessions sessions, ServiceCalls services, RateLimiter limiter) {
        this.sessions = sessions;
        this.services = services;
        this.limiter = limiter;
    }

    public Mono<LiveSession> of(Visit visit, HttpHeaders headers) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(headers.getFirst(HttpHeaders.AUTHORIZATION), ""));
        if (!bearer.matches()) {
            throw new Refusal(
                    Code.NO_SESSION,
                    "This route needs the header 'Authorization: Bearer <token>'. POST /v1/sessions gives a token.");
        }
        return again(visit, Ids.hashOf(bearer.group(1)));
    }

    /** For a request that lasts. It counts as the session's activity. */
    public Mono<LiveSession> again(Visit visit, String sessionId) {
        return Mono.fromFuture(
                        () -> sessions.check(visit.requireGame(), sessionId, () -> resume(visit, sessionId)), true)
                .onErrorMap(failure -> !(failure instanceof Refusal), failure -> Await.backplaneDown());
    }

    /** An unknown token costs a query, so it counts as a stranger's request. */
    private CompletableFuture<Optional<LiveSession>> resume(Visit visit, String sessionId) {
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, visit.address());
        return services.call(visit, App.PROFILE, HttpMethod.POST, "/internal/sessions/" + sessionId + "/resume")
                .map(answer -> switch (answer.getStatusCode().value()) {
                    case 200 -> Optional.of(Json.read(requireNonNull(answer.getBody()), LiveSession.class));
                    case 404 -> Optional.<LiveSession>empty();
                    default -> throw Refusal.unavailable("profile-service cannot check the token now.");
                })
                .toFuture();
    }
}

package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.http.Request;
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
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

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

    public CompletableFuture<LiveSession> of(Visit visit, Request request) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.header(HttpHeaderNames.AUTHORIZATION), ""));
        if (!bearer.matches()) {
            throw new Refusal(
                    Code.NO_SESSION,
                    "This route needs the header 'Authorization: Bearer <token>'. POST /v1/sessions gives a token.");
        }
        return again(visit, Ids.hashOf(bearer.group(1)));
    }

    /** For a request that lasts. It counts as the session's activity. */
    public CompletableFuture<LiveSession> again(Visit visit, String sessionId) {
        return sessions.check(visit.requireGame(), sessionId, () -> resume(visit, sessionId))
                .exceptionally(failure -> {
                    throw NestedExceptionUtils.getMostSpecificCause(failure) instanceof Refusal refusal
                            ? refusal
                            : Await.backplaneDown();
                });
    }

    /** An unknown token costs a query, so it counts as a stranger's request. */
    private CompletableFuture<Optional<LiveSession>> resume(Visit visit, String sessionId) {
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, visit.address());
        return services.call(visit, App.PROFILE, HttpMethod.POST, "/internal/sessions/" + sessionId + "/resume")
                .thenApply(answer -> switch (answer.status()) {
                    case 200 -> Optional.of(Json.read(answer.body(), LiveSession.class));
                    case 404 -> Optional.<LiveSession>empty();
                    default -> throw Refusal.unavailable("profile-service cannot check the token now.");
                });
    }
}

package dev.rejoin.gateway.event;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.proxy.Answer;
import dev.rejoin.gateway.proxy.SessionLookup;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** {@code GET /v1/events}, as a long poll or as a stream of server-sent events. */
@Component
public class EventsFilter implements GatewayFilter {
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,2}");
    private static final Duration DEFAULT_WAIT = Duration.ofSeconds(25);
    private static final int MAX_WAIT_SECONDS = 30;
    private static final Map<String, String> POLL_HEADERS =
            Map.of(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE, HttpHeaders.CACHE_CONTROL, "no-store");

    private final Backplane backplane;
    private final SessionLookup sessions;
    private final OpenPolls polls;
    private final EventPatience patience;
    private final Sanctions sanctions;
    private final Clock clock;

    EventsFilter(
            Backplane backplane,
            SessionLookup sessions,
            OpenPolls polls,
            EventPatience patience,
            Sanctions sanctions,
            Clock clock) {
        this.sanctions = sanctions;
        this.backplane = backplane;
        this.sessions = sessions;
        this.polls = polls;
        this.patience = patience;
        this.clock = clock;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        RoutedRequest routed = RoutedRequest.of(exchange);
        ClientConnection connection = ClientConnection.required(exchange);
        String session = exchange.<LiveSession>getRequiredAttribute(SessionLookup.ATTRIBUTE)
                .id();
        ServerHttpRequest request = takeRequest(exchange);
        MailboxReader reader = new MailboxReader(
                backplane.mailboxes(routed.requireGame().id()),
                session,
                cursorOf(request),
                () -> sessions.check(routed, session),
                () -> sanctions.requireNotBanned(routed.requireGame(), routed.address()),
                clock);
        Duration wait = waitOf(request);
        Function<EventSubscriber, Subscription> hold =
                subscriber -> polls.hold(routed.requireGame(), session, routed.address(), subscriber);
        ServerHttpResponse response = exchange.getResponse();
        if (wantsStream(request)) {
            return sendStreamHead(response).then(Mono.create(sink -> {
                EventStream stream = new EventStream(connection, reader, patience, sink);
                stream.start(sink, () -> hold.apply(stream));
            }));
        }
        return Mono.<EventBatch>create(sink -> {
                    LongPoll poll = new LongPoll(connection, reader, patience, wait, sink);
                    poll.start(sink, () -> wait.isZero() ? () -> {} : hold.apply(poll));
                })
                .flatMap(batch -> new Answer(200, POLL_HEADERS, batch.asJson()).writeTo(response));
    }

    /** Gives a copy, so that the exchange holds neither headers nor a parsed query while it waits: 0.7 kB a player. */
    private static ServerHttpRequest takeRequest(ServerWebExchange exchange) {
        ServerHttpRequest copy = exchange.getRequest().mutate().build();
        ServerHttpRequestDecorator.<HttpServerRequest>getNativeRequest(copy)
                .requestHeaders()
                .clear();
        return copy;
    }

    private static boolean wantsStream(ServerHttpRequest request) {
        return request.getMethod().equals(HttpMethod.GET)
                && String.join(",", request.getHeaders().getOrEmpty(HttpHeaders.ACCEPT))
                        .contains(MediaType.TEXT_EVENT_STREAM_VALUE);
    }

    private static Mono<Void> sendStreamHead(ServerHttpResponse response) {
        response.getHeaders().setContentType(MediaType.TEXT_EVENT_STREAM);
        response.getHeaders().setCacheControl("no-store");
        // nginx would otherwise hold the events back.
        response.getHeaders().set("X-Accel-Buffering", "no");
        HttpServerResponse netty = ServerHttpResponseDecorator.getNativeResponse(response);
        return response.setComplete().then(Mono.defer(() -> netty.sendHeaders().then()));
    }

    /** A browser that reconnects repeats its first URL, so the header is the later of the two. */
    private static Mailboxes.@Nullable Cursor cursorOf(ServerHttpRequest request) {
        String resumed = request.getHeaders().getFirst("Last-Event-ID");
        String text = resumed != null ? resumed : request.getQueryParams().getFirst("after");
        return text == null
                ? null
                : Mailboxes.Cursor.parse(text)
                        .orElseThrow(() -> Refusal.invalid(
                                "'%s' is not an event cursor. Pass the cursor of the login or of the last reply, unchanged."
                                        .formatted(resumed != null ? "Last-Event-ID" : "after")));
    }

    private static Duration waitOf(ServerHttpRequest request) {
        String text = request.getQueryParams().getFirst("wait");
        if (text == null) {
            return DEFAULT_WAIT;
        }
        if (!SECONDS.matcher(text).matches() || Integer.parseInt(text) > MAX_WAIT_SECONDS) {
            throw Refusal.invalid("'wait' must be a whole number of seconds from 0 to %d, not %s."
                    .formatted(MAX_WAIT_SECONDS, InputChecks.quote(text)));
        }
        return Duration.ofSeconds(Integer.parseInt(text));
    }
}

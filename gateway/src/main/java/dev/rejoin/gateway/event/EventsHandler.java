package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.proxy.TokenCheck;
import dev.rejoin.gateway.route.Replies;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.sanction.Sanctions;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.http.server.HttpServerResponse;

/** {@code GET /v1/events}, as a long poll or as a stream of server-sent events. */
@Component
public class EventsHandler {
    private static final int DEFAULT_WAIT_SECONDS = 25;
    private static final int MAX_WAIT_SECONDS = 30;
    private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(UTF_8);

    private final Mailboxes mailboxes;
    private final TokenCheck tokens;
    private final OpenPolls polls;
    private final Sanctions sanctions;
    private final Clock clock;

    EventsHandler(Backplane backplane, TokenCheck tokens, OpenPolls polls, Sanctions sanctions, Clock clock) {
        this.sanctions = sanctions;
        this.mailboxes = backplane.mailboxes();
        this.tokens = tokens;
        this.polls = polls;
        this.clock = clock;
    }

    public Mono<Void> answer(ServerWebExchange exchange, Visit visit, LiveSession session) {
        ServerHttpRequest request = exchange.getRequest();
        ServerHttpResponse response = exchange.getResponse();
        MailboxReader reader = new MailboxReader(
                mailboxes,
                session.id(),
                cursorOf(request),
                () -> tokens.again(visit, session.id()),
                () -> sanctions.requireWelcome(visit.requireGame(), visit.address()),
                clock);
        Flux<OpenPolls.Signal> signals = polls.signals(visit.requireGame(), session.id(), visit.address());
        Duration wait = waitOf(request);
        response.getHeaders().set(HttpHeaders.CACHE_CONTROL, "no-store");
        boolean streams = request.getMethod().equals(HttpMethod.GET)
                && request.getHeaders().getOrEmpty(HttpHeaders.ACCEPT).stream()
                        .anyMatch(types -> types.contains(MediaType.TEXT_EVENT_STREAM_VALUE));
        if (streams) {
            return stream(response, reader, signals);
        }
        Mono<Delivery> early = wait.isZero()
                ? Mono.empty()
                : signals.take(wait)
                        .concatMap(signal -> reader.next())
                        .filter(Delivery::endsPoll)
                        .next();
        return early.switchIfEmpty(Mono.defer(reader::next))
                .flatMap(delivery -> Replies.send(response, MediaType.APPLICATION_JSON, delivery.asBatch()));
    }

    /** Each read waits until the one before it is on the wire, so a slow reader's events stay in its bounded mailbox. */
    private static Mono<Void> stream(
            ServerHttpResponse response, MailboxReader reader, Flux<OpenPolls.Signal> signals) {
        response.getHeaders().setContentType(MediaType.TEXT_EVENT_STREAM);
        // nginx would otherwise hold the events back.
        response.getHeaders().set("X-Accel-Buffering", "no");
        HttpServerResponse connection = ServerHttpResponseDecorator.getNativeResponse(response);
        if (connection.version().minorVersion() == 0 && connection.version().majorVersion() == 1) {
            connection.chunkedTransfer(false).keepAlive(false);
        }
        Sinks.One<Boolean> over = Sinks.one();
        return response.writeAndFlushWith(signals.takeUntilOther(over.asMono())
                .map(signal -> Flux.defer(reader::next)
                        .mapNotNull(delivery -> {
                            if (delivery.last()) {
                                over.tryEmitValue(true);
                            }
                            if (!delivery.events().isEmpty()) {
                                return delivery.asServerSentEvents();
                            }
                            return signal == OpenPolls.Signal.BEAT ? KEEP_ALIVE : null;
                        })
                        .map(response.bufferFactory()::wrap)
                        // The status is already sent. The client reconnects, and is then told what is wrong.
                        .doOnError(failure -> over.tryEmitValue(true))
                        .onErrorComplete()));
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
        String text =
                requireNonNullElse(request.getQueryParams().getFirst("wait"), Integer.toString(DEFAULT_WAIT_SECONDS));
        if (!text.matches("[0-9]{1,2}") || Integer.parseInt(text) > MAX_WAIT_SECONDS) {
            throw Refusal.invalid("'wait' must be a whole number of seconds from 0 to %d, not %s."
                    .formatted(MAX_WAIT_SECONDS, Input.quote(text)));
        }
        return Duration.ofSeconds(Integer.parseInt(text));
    }
}

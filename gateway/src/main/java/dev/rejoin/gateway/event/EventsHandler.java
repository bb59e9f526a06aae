package dev.rejoin.gateway.event;

import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.gateway.http.Request;
import dev.rejoin.gateway.proxy.TokenCheck;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.sanction.Sanctions;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** {@code GET /v1/events}, as a long poll or as a stream of server-sent events. */
@Component
public class EventsHandler {
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,2}");
    private static final Duration DEFAULT_WAIT = Duration.ofSeconds(25);
    private static final int MAX_WAIT_SECONDS = 30;

    private final Mailboxes mailboxes;
    private final TokenCheck tokens;
    private final OpenPolls polls;
    private final Sanctions sanctions;
    private final Clock clock;
    private final Map<EventLoop, Pacer> pacers = new ConcurrentHashMap<>();

    EventsHandler(Backplane backplane, TokenCheck tokens, OpenPolls polls, Sanctions sanctions, Clock clock) {
        this.sanctions = sanctions;
        this.mailboxes = backplane.mailboxes();
        this.tokens = tokens;
        this.polls = polls;
        this.clock = clock;
    }

    public void answer(Exchange exchange, Visit visit, LiveSession session, Consumer<Throwable> refuse) {
        Request request = exchange.request();
        MailboxReader reader = new MailboxReader(
                mailboxes,
                session.id(),
                cursorOf(request),
                () -> tokens.again(visit, session.id()),
                () -> sanctions.requireWelcome(visit.requireGame(), visit.address()),
                clock);
        Duration wait = waitOf(request);
        boolean streams = request.method().equals(HttpMethod.GET)
                && request.headerList(HttpHeaderNames.ACCEPT).contains("text/event-stream");
        Follower follower = streams
                ? new EventStream(exchange, reader, pacers.computeIfAbsent(exchange.loop(), Pacer::new))
                : new LongPoll(exchange, reader, wait, refuse);
        follower.start(() -> !streams && wait.isZero()
                ? () -> {}
                : polls.hold(visit.requireGame(), session.id(), visit.address(), follower));
    }

    /** A browser that reconnects repeats its first URL, so the header is the later of the two. */
    private static Mailboxes.@Nullable Cursor cursorOf(Request request) {
        String resumed = request.header("Last-Event-ID");
        String text = resumed != null ? resumed : request.parameter("after");
        return text == null
                ? null
                : Mailboxes.Cursor.parse(text)
                        .orElseThrow(() -> Refusal.invalid(
                                "'%s' is not an event cursor. Pass the cursor of the login or of the last reply, unchanged."
                                        .formatted(resumed != null ? "Last-Event-ID" : "after")));
    }

    private static Duration waitOf(Request request) {
        String text = request.parameter("wait");
        if (text == null) {
            return DEFAULT_WAIT;
        }
        if (!SECONDS.matcher(text).matches() || Integer.parseInt(text) > MAX_WAIT_SECONDS) {
            throw Refusal.invalid("'wait' must be a whole number of seconds from 0 to %d, not %s."
                    .formatted(MAX_WAIT_SECONDS, Input.quote(text)));
        }
        return Duration.ofSeconds(Integer.parseInt(text));
    }
}

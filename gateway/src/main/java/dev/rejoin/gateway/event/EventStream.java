package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.gateway.http.Reply;
import dev.rejoin.platform.time.Running;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.util.function.Supplier;

/** Server-sent events. Each read waits until the last is on the wire, so a slow reader's events stay in its mailbox. */
final class EventStream extends Follower {
    private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(UTF_8);

    private final Pacer pacer;
    private volatile boolean owesKeepAlive = true;

    EventStream(Exchange exchange, MailboxReader reader, Pacer pacer) {
        super(exchange, reader);
        this.pacer = pacer;
    }

    @Override
    void start(Supplier<Running> register) {
        exchange.beginStream(Reply.of(200)
                .with(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_EVENT_STREAM)
                .with(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                // nginx would otherwise hold the events back.
                .with("X-Accel-Buffering", "no"));
        super.start(register);
    }

    @Override
    void beat() {
        owesKeepAlive = true;
        super.beat();
    }

    @Override
    void deliver(Delivery delivery, boolean last) {
        if (!delivery.events().isEmpty()) {
            exchange.sendPart(delivery.asServerSentEvents(), last ? this::close : () -> pacer.soon(this::ready));
        } else if (last) {
            close();
        } else if (owesKeepAlive) {
            owesKeepAlive = false;
            exchange.sendPart(KEEP_ALIVE, this::ready);
        } else {
            ready();
        }
    }

    /** The status is already sent. The client reconnects, and is then told what is wrong. */
    @Override
    void fail(Throwable failure) {
        close();
    }

    private void close() {
        finish();
        exchange.endStream();
    }
}

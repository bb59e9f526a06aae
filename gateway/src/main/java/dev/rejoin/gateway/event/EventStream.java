package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.gateway.connection.ClientConnection;
import reactor.core.publisher.MonoSink;

/** Server-sent events. Each read waits until the last is on the wire, so a slow reader's events stay in its mailbox. A {@code Flux} would not do that, as Reactor Netty asks it for 128 buffers ahead. */
final class EventStream extends EventSubscriber {
    private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(UTF_8);

    private final StreamPacer pacer;
    private final MonoSink<Void> sink;
    private volatile boolean owesKeepAlive = true;

    EventStream(ClientConnection connection, MailboxReader reader, StreamPacer pacer, MonoSink<Void> sink) {
        super(connection, reader);
        this.pacer = pacer;
        this.sink = sink;
    }

    @Override
    void beat() {
        owesKeepAlive = true;
        super.beat();
    }

    @Override
    void deliver(EventBatch batch, boolean last) {
        if (!batch.events().isEmpty()) {
            connection.sendPart(batch.asServerSentEvents(), last ? this::close : () -> pacer.soon(this::ready));
        } else if (last) {
            close();
        } else if (owesKeepAlive) {
            owesKeepAlive = false;
            connection.sendPart(KEEP_ALIVE, this::ready);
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
        sink.success();
    }
}

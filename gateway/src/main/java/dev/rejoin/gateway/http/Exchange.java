package dev.rejoin.gateway.http;

import dev.rejoin.platform.hop.Hop;
import io.netty.channel.EventLoop;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One request and the way to answer it. Use it only on its own event loop. */
public final class Exchange {
    private final Connection connection;
    private final Request request;
    private final Stamp stamp;
    private IntConsumer onAnswer = status -> {};
    private Runnable onHangUp = () -> {};
    private boolean open = true;
    private boolean patient = true;

    /** The headers that every answer has. */
    record Stamp(String requestId) {
        static Stamp random() {
            return new Stamp(
                    HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
        }

        Reply on(Reply reply) {
            return reply.with(Hop.REQUEST_ID, requestId).with("X-Content-Type-Options", "nosniff");
        }
    }

    Exchange(Connection connection, Request request) {
        this.connection = connection;
        this.request = request;
        this.stamp = Stamp.random();
    }

    public Request request() {
        return request;
    }

    public String requestId() {
        return stamp.requestId();
    }

    public EventLoop loop() {
        return connection.loop();
    }

    /** Goes on with a result on the event loop, whichever thread gives it. What the step throws is a failure too. */
    public <T> void after(CompletableFuture<T> result, Consumer<Throwable> failed, Consumer<T> step) {
        if (!result.isDone() || !loop().inEventLoop()) {
            Object unused = result.whenComplete((value, failure) -> {
                if (loop().inEventLoop()) {
                    after(result, failed, step);
                } else if (!loop().isShuttingDown()) {
                    loop().execute(() -> after(result, failed, step));
                }
            });
            return;
        }
        try {
            step.accept(result.join());
        } catch (RuntimeException e) {
            failed.accept(e instanceof CompletionException && e.getCause() != null ? e.getCause() : e);
        }
    }

    /** Is told the status. */
    public void onAnswer(IntConsumer listener) {
        onAnswer = listener;
    }

    /** For an answer that may take long, and is given up as soon as the client stops sending. */
    public void onHangUp(Runnable listener) {
        onHangUp = listener;
        patient = false;
        if (open) {
            connection.closeIfDeserted();
        } else {
            listener.run();
        }
    }

    /** Does nothing if the client has gone. After the head of a stream, it can only close the connection. */
    public void send(Reply reply) {
        if (open) {
            open = false;
            onAnswer.accept(reply.status());
            connection.send(stamp.on(reply));
        }
    }

    /** The same, after which the connection's next request waits for a second. So asking on regardless costs us little. */
    public void sendAndRest(Reply reply) {
        connection.restAfterAnswer();
        send(reply);
    }

    /** Sends the head of an answer whose body follows in parts. */
    public void beginStream(Reply head) {
        onAnswer.accept(head.status());
        connection.beginStream(stamp.on(head));
    }

    /** @param written runs once the part has left this process, so that a slow reader holds up its writer */
    public void sendPart(byte[] part, Runnable written) {
        connection.sendPart(part, written);
    }

    public void endStream() {
        if (open) {
            open = false;
            connection.endStream();
        }
    }

    boolean outlastsHalfClose() {
        return patient;
    }

    void hungUp() {
        if (open) {
            open = false;
            onHangUp.run();
        }
    }
}

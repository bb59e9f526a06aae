package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpFrames;
import dev.rejoin.wire.gamespy.gp.GpText;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** The messages of one connection to either port. */
final class GpConnection {
    private final TcpConnection tcpConnection;

    GpConnection(TcpConnection tcpConnection) {
        this.tcpConnection = tcpConnection;
        tcpConnection.pipeline().addLast(new Decoder());
    }

    TcpConnection tcp() {
        return tcpConnection;
    }

    InetAddress address() {
        return tcpConnection.remote().getAddress();
    }

    void send(BackslashPairs message) {
        tcpConnection.send(GpText.message(message));
    }

    /** A client matches an answer to its request by the id. */
    void reply(BackslashPairs request, BackslashPairs answer) {
        send(request.integer("id").map(id -> answer.with("id", id)).orElse(answer));
    }

    /** Goes on once a password has been hashed. Later messages wait their turn. */
    <T> void after(CompletableFuture<T> work, Consumer<T> then, Consumer<Refusal> refused) {
        tcpConnection.resumeAfter(work, () -> {
            try {
                then.accept(resultOf(work));
            } catch (Refusal refusal) {
                refused.accept(refusal);
            }
        });
    }

    static int number(BackslashPairs request, String key) {
        return request.integer(key).orElseThrow(() -> Refusal.invalid("'" + key + "' must be a number."));
    }

    /** For an operator's eyes. What is not a plain word may be the rest of a player's text, cut by a stray trailer. */
    static String commandName(BackslashPairs request) {
        return request.command().matches("[a-z_]{1,32}") ? request.command() : "";
    }

    private static <T> T resultOf(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }

    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        private final GpFrames frames = new GpFrames(GpFrames.MAX_REQUEST);

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> messages) {
            messages.addAll(frames.feed(ByteBufUtil.getBytes(bytes)));
        }
    }
}

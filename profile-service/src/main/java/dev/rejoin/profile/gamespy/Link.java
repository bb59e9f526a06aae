package dev.rejoin.profile.gamespy;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.wire.gamespy.Pairs;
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
final class Link {
    private final Conversation conversation;

    Link(Conversation conversation) {
        this.conversation = conversation;
        conversation.pipeline().addLast(new Decoder());
    }

    Conversation conversation() {
        return conversation;
    }

    InetAddress address() {
        return conversation.remote().getAddress();
    }

    void send(Pairs message) {
        conversation.send(GpText.message(message));
    }

    /** A client matches an answer to its request by the id. */
    void reply(Pairs request, Pairs answer) {
        send(request.integer("id").map(id -> answer.with("id", id)).orElse(answer));
    }

    /** Goes on once a password has been hashed. Later messages wait their turn. */
    <T> void after(CompletableFuture<T> work, Consumer<T> then, Consumer<Refusal> refused) {
        conversation.resumeAfter(work, () -> {
            try {
                then.accept(resultOf(work));
            } catch (Refusal refusal) {
                refused.accept(refusal);
            }
        });
    }

    static int number(Pairs request, String key) {
        return request.integer(key).orElseThrow(() -> Refusal.invalid("'" + key + "' must be a number."));
    }

    /** For an operator's eyes. What is not a plain word may be the rest of a player's text, cut by a stray trailer. */
    static String commandName(Pairs request) {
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

package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.adapter.gamespy.Challenges;
import dev.rejoin.wire.gamespy.chat.ChatKeys;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a connection's bytes into lines. Once the cipher is offered, the client's first bytes show which key it has. */
final class ChatDecoder extends ByteToMessageDecoder {

    private final ChatStream stream;
    private volatile @Nullable Offer offer;

    private record Offer(List<String> keys, String clientWord, String serverWord, Runnable onWrongKey) {}

    ChatDecoder(ChatStream stream) {
        this.stream = stream;
    }

    /** Gives the answer to {@code CRYPT}. */
    byte[] offerCipher(List<String> keys, Runnable onWrongKey) {
        Offer made = new Offer(keys, word(), word(), onWrongKey);
        byte[] answer = stream.accept(keys.get(0), made.clientWord(), made.serverWord());
        offer = made;
        return answer;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        Offer open = offer;
        if (open != null) {
            if (in.readableBytes() < ChatKeys.OPENING_BYTES) {
                return;
            }
            offer = null;
            byte[] opening = ByteBufUtil.getBytes(in, in.readerIndex(), ChatKeys.OPENING_BYTES);
            Optional<String> key = ChatKeys.find(open.keys(), open.clientWord(), opening);
            if (key.isEmpty()) {
                in.skipBytes(in.readableBytes());
                open.onWrongKey().run();
                return;
            }
            stream.accept(key.get(), open.clientWord(), open.serverWord());
        }
        while (in.isReadable()) {
            IrcLine line = stream.read(in.readByte());
            if (line != null && !line.command().isEmpty()) {
                out.add(line);
            }
        }
    }

    private static String word() {
        return Challenges.random(16).toLowerCase(Locale.ROOT);
    }
}

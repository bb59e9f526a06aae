package dev.rejoin.lobby.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.DelimiterBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.MessageToMessageDecoder;
import io.netty.handler.codec.string.StringDecoder;
import java.util.List;
import org.springframework.stereotype.Component;

/** Opens the two ports, and cuts their input into messages. */
@Component
class BrowsingPorts {
    /** Holds the longest query, and keeps a message to a host within one unfragmented datagram. */
    private static final int MAX_BYTES = 1280;

    BrowsingPorts(Listeners listeners, Directory directory, Browsers browsers) {
        listeners.tcp(Port.GAMESPY_BROWSING, FromBrowser.class, conversation -> {
            conversation
                    .pipeline()
                    .addLast(
                            new LengthFieldBasedFrameDecoder(MAX_BYTES, 0, Short.BYTES, -Short.BYTES, 0),
                            new Decoder());
            return new Browser(conversation, directory, browsers);
        });
        listeners.tcp(Port.GAMESPY_LIST_V1, String.class, conversation -> {
            conversation
                    .pipeline()
                    .addLast(
                            new DelimiterBasedFrameDecoder(
                                    MAX_BYTES, Unpooled.wrappedBuffer(Pairs.FINAL.getBytes(ISO_8859_1))),
                            new StringDecoder(ISO_8859_1));
            return new BrowserV1(conversation, directory, listeners);
        });
    }

    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf frame, List<Object> out) {
            out.add(FromBrowser.decode(ByteBufUtil.getBytes(frame)).orElseThrow(CorruptedFrameException::new));
        }
    }
}

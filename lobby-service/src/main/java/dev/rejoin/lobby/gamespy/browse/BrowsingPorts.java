package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.MessageToMessageDecoder;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Opens the two ports, and cuts their input into messages. */
@Component
class BrowsingPorts {
    private static final Duration SILENCE_THAT_ENDS_A_REQUEST = Duration.ofSeconds(1);

    /** Holds the longest query, and keeps a message to a host within one unfragmented datagram. */
    private static final int MAX_BYTES = 1280;

    BrowsingPorts(Listeners listeners, ListAdmission admission, Directory directory, Browsers browsers) {
        listeners.tcp(Port.GAMESPY_BROWSING, FromBrowser.class, conversation -> {
            conversation
                    .pipeline()
                    .addLast(
                            new LengthFieldBasedFrameDecoder(MAX_BYTES, 0, Short.BYTES, -Short.BYTES, 0),
                            new Decoder());
            return new Browser(conversation, admission, directory, browsers);
        });
        listeners.tcp(Port.GAMESPY_LIST_V1, String.class, conversation -> {
            conversation
                    .pipeline()
                    .addLast(
                            new IdleStateHandler(SILENCE_THAT_ENDS_A_REQUEST.toMillis(), 0, 0, TimeUnit.MILLISECONDS),
                            new RequestV1Decoder(MAX_BYTES));
            return new BrowserV1(conversation, admission, directory);
        });
    }

    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf frame, List<Object> out) {
            out.add(FromBrowser.decode(ByteBufUtil.getBytes(frame)).orElseThrow(CorruptedFrameException::new));
        }
    }
}

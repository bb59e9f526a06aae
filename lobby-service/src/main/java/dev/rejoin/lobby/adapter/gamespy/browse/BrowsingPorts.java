package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.platform.net.SocketListeners;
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

    BrowsingPorts(
            SocketListeners listeners,
            ListAdmission admission,
            BrowserListSource listSource,
            ConnectedBrowsers browsers) {
        listeners.tcp(WellKnownPort.GAMESPY_BROWSING, FromBrowser.class, connection -> {
            connection
                    .pipeline()
                    .addLast(
                            new LengthFieldBasedFrameDecoder(MAX_BYTES, 0, Short.BYTES, -Short.BYTES, 0),
                            new Decoder());
            return new BrowserHandler(connection, admission, listSource, browsers);
        });
        listeners.tcp(WellKnownPort.GAMESPY_LIST_V1, String.class, connection -> {
            connection
                    .pipeline()
                    .addLast(
                            new IdleStateHandler(SILENCE_THAT_ENDS_A_REQUEST.toMillis(), 0, 0, TimeUnit.MILLISECONDS),
                            new RequestV1Decoder(MAX_BYTES));
            return new BrowserV1Handler(connection, admission, listSource);
        });
    }

    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf frame, List<Object> out) {
            out.add(FromBrowser.decode(ByteBufUtil.getBytes(frame)).orElseThrow(CorruptedFrameException::new));
        }
    }
}

package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.match.snapshot.SnapshotService;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.gamespy.stats.StatsFrames;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.util.List;
import org.springframework.stereotype.Component;

/** Opens the port, and cuts its input into messages. */
@Component
class StatsPort {
    StatsPort(
            SocketListeners listeners,
            StatsAdmission admission,
            PersistentDataHandler requests,
            SnapshotService snapshots,
            Limits limits) {
        listeners.tcp(WellKnownPort.GAMESPY_STATS, String.class, tcpConnection -> {
            tcpConnection.pipeline().addLast(new Decoder(limits.of(Limit.STATS_MESSAGE_BYTES)));
            return new StatsHandler(tcpConnection, admission, requests, snapshots);
        });
    }

    /** A message waits as text, which is far smaller than a parsed snapshot. */
    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        private final int maxBytes;
        private StatsFrames frames;

        Decoder(int maxBytes) {
            this.maxBytes = maxBytes;
            this.frames = new StatsFrames(maxBytes);
        }

        /** A message ends in a backslash. Feeding no further lets each start afresh, so no long one's buffer is kept. */
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) {
            while (bytes.isReadable()) {
                int before = bytes.bytesBefore((byte) '\\');
                frames.add(ByteBufUtil.getBytes(bytes.readSlice(before < 0 ? bytes.readableBytes() : before + 1)));
                frames.next().ifPresent(message -> {
                    out.add(message);
                    frames = new StatsFrames(maxBytes);
                });
            }
        }
    }
}

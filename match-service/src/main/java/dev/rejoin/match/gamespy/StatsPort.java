package dev.rejoin.match.gamespy;

import dev.rejoin.match.snapshot.Snapshots;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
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
            Listeners listeners, StatsAdmission admission, DataRequests requests, Snapshots snapshots, Limits limits) {
        listeners.tcp(Port.GAMESPY_STATS, String.class, conversation -> {
            conversation.pipeline().addLast(new Decoder(limits.of(Limit.STATS_MESSAGE_BYTES)));
            return new StatsDialogue(conversation, admission, requests, snapshots);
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

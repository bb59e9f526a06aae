package dev.rejoin.match.gamespy;

import dev.rejoin.match.snapshot.Snapshots;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.stats.StatsFrames;
import dev.rejoin.wire.gamespy.stats.ToStats;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Opens the port, and cuts its input into messages. */
@Component
class StatsPort {
    StatsPort(Listeners listeners, Doorway doorway, DataRequests requests, Snapshots snapshots, Limits limits) {
        listeners.tcp(Port.GAMESPY_STATS, ToStats.class, conversation -> {
            conversation.pipeline().addLast(new Decoder(new StatsFrames(limits.of(Limit.STATS_MESSAGE_BYTES))));
            return new StatsDialogue(conversation, doorway, requests, snapshots);
        });
    }

    private static final class Decoder extends MessageToMessageDecoder<ByteBuf> {
        private final StatsFrames frames;

        Decoder(StatsFrames frames) {
            this.frames = frames;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) {
            frames.add(ByteBufUtil.getBytes(bytes));
            for (Optional<String> message = frames.next(); message.isPresent(); message = frames.next()) {
                out.add(ToStats.decode(message.get()));
            }
        }
    }
}

package dev.rejoin.platform.net;

import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections of one TCP port: admits them, and feeds each one's dialogue. */
final class Conversations<M> extends ChannelInitializer<Channel> {
    private static final Logger log = LoggerFactory.getLogger(Conversations.class);

    private final Class<M> type;
    private final Function<Conversation, Dialogue<M>> opener;
    private final Conversation.Shared shared;
    private final Set<Conversation> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> perAddress = new ConcurrentHashMap<>();

    Conversations(Class<M> type, Function<Conversation, Dialogue<M>> opener, Conversation.Shared shared) {
        this.type = type;
        this.opener = opener;
        this.shared = shared;
    }

    int count() {
        return open.size();
    }

    void closeSilent() {
        Instant now = shared.clock().instant();
        open.forEach(conversation -> conversation.closeIfSilent(now));
    }

    @Override
    protected void initChannel(Channel channel) {
        Conversation conversation = new Conversation(channel, shared);
        Limits limits = shared.limits();
        String subscriber = conversation.sender().subscriber();
        int fromThere = perAddress.merge(subscriber, 1, Integer::sum);
        open.add(conversation);
        Object unused = channel.closeFuture().addListener(closed -> {
            open.remove(conversation);
            perAddress.computeIfPresent(subscriber, (key, count) -> count == 1 ? null : count - 1);
        });
        if (open.size() > limits.of(Limit.GAMESPY_CONNECTIONS_PER_PORT)
                || (fromThere > limits.of(Limit.GAMESPY_CONNECTIONS_PER_ADDRESS)
                        && !conversation.sender().exempt())) {
            conversation.drop("too-many");
            return;
        }
        if (OpenFiles.isSpare(channel)) {
            conversation.drop("open-files");
            return;
        }
        Dialogue<M> dialogue = opener.apply(conversation);
        Intake intake = new Intake(conversation);
        channel.pipeline().addFirst(intake).addLast(new Feeder(conversation, intake, dialogue));
        conversation.later(dialogue::opened);
    }

    private final class Feeder extends ChannelInboundHandlerAdapter {
        private final Conversation conversation;
        private final Intake intake;
        private final Dialogue<M> dialogue;

        Feeder(Conversation conversation, Intake intake, Dialogue<M> dialogue) {
            this.intake = intake;
            this.conversation = conversation;
            this.dialogue = dialogue;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            intake.decoded(() -> dialogue.received(type.cast(message)));
        }

        /** A client may stop sending and still wait for its answers. */
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof ChannelInputShutdownEvent) {
                conversation.later(conversation::close);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            conversation.ended(dialogue::closed);
        }

        /** Junk and resets are routine, so only the debug log has their traces. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            log.debug("The connection from {} ends", conversation.remote(), cause);
            conversation.drop(cause instanceof IOException ? "reset" : "junk");
        }
    }
}

package dev.rejoin.platform.net;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class AcceptFailureLogTest {
    @Test
    void aPortThatCannotAcceptRestsAndSaysWhy() throws Exception {
        Logger logger = (Logger) LoggerFactory.getLogger(AcceptFailureLog.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        try (EventLoops loops = new EventLoops("test", 1)) {
            Channel port = loops.listen(
                    new BindAddress(InetAddress.getLoopbackAddress()),
                    0,
                    new ChannelInboundHandlerAdapter(),
                    new ChannelInboundHandlerAdapter());

            boolean accepting = port.eventLoop()
                    .submit(() -> {
                        port.pipeline().fireExceptionCaught(new IOException("Too many open files"));
                        return port.config().isAutoRead();
                    })
                    .get();

            assertThat(accepting).isFalse();
            assertThat(log.list)
                    .singleElement()
                    .satisfies(
                            line -> assertThat(line.getFormattedMessage()).contains("Too many open files", "ulimit"));
        } finally {
            logger.detachAppender(log);
        }
    }
}

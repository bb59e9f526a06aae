package dev.rejoin.platform.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.Arrivals;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class EventLoopsTest {
    @Test
    void oneTurnOfABusyLoopAcceptsAllWhoWait() throws IOException {
        Arrivals<Integer> turns = new Arrivals<>();
        ChannelInboundHandlerAdapter counter = new ChannelInboundHandlerAdapter() {
            private int accepted;

            @Override
            public void channelRead(ChannelHandlerContext context, Object connection) {
                accepted++;
                ((Channel) connection).unsafe().closeForcibly();
            }

            @Override
            public void channelReadComplete(ChannelHandlerContext context) {
                turns.accept(accepted);
            }
        };
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (EventLoops loops = new EventLoops("busy", 1)) {
            Channel listener = loops.listen(new BindAddress(loopback), 0, counter, new ChannelInboundHandlerAdapter());
            Semaphore busy = new Semaphore(0);
            Semaphore done = new Semaphore(0);
            listener.eventLoop().execute(() -> {
                busy.release();
                done.acquireUninterruptibly();
            });
            busy.acquireUninterruptibly();
            for (int i = 0; i < 40; i++) {
                new Socket(loopback, ((InetSocketAddress) listener.localAddress()).getPort()).close();
            }
            done.release();

            // The kernel may not have finished the last handshakes.
            assertThat(turns.next()).isGreaterThan(20);
        }
    }
}

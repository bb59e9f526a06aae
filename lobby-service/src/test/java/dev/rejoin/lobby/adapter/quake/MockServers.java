package dev.rejoin.lobby.adapter.quake;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.time.Threads;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.ServerStatus;
import dev.rejoin.wire.quake.StatusCodec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Game servers on loopback addresses, which one thread answers for. */
final class MockServers implements AutoCloseable {
    private final Selector selector = Selector.open();
    private final List<Mock> all = new ArrayList<>();

    static final class Mock {
        final AtomicInteger asked = new AtomicInteger();
        final Set<SocketAddress> askers = ConcurrentHashMap.newKeySet();
        final InetSocketAddress address;
        /** Null for silence. */
        volatile byte[] reply;

        private final DatagramChannel socket;

        private Mock(DatagramChannel socket) throws IOException {
            this.socket = socket;
            this.address = (InetSocketAddress) socket.getLocalAddress();
            serve(Map.of("hostname", "Mock", "maxclients", "8"));
        }

        void serve(Map<String, String> info, ServerStatus.Client... clients) {
            reply = StatusCodec.encode(new ServerStatus(info, List.of(clients)));
        }

        void send(MasterMessage message, InetSocketAddress to) throws IOException {
            socket.send(ByteBuffer.wrap(message.encode()), to);
        }

        String text() {
            return IpAddresses.format(address);
        }

        private void answer() throws IOException {
            ByteBuffer request = ByteBuffer.allocate(64);
            SocketAddress from = socket.receive(request);
            if (from != null && StatusCodec.isRequest(request.array())) {
                byte[] bytes = reply;
                askers.add(from);
                asked.incrementAndGet();
                if (bytes != null) {
                    socket.send(ByteBuffer.wrap(bytes), from);
                }
            }
        }
    }

    MockServers() throws IOException {
        Threads.named("mock-servers").newThread(this::run).start();
    }

    Mock open(String ip) throws IOException {
        DatagramChannel socket = DatagramChannel.open()
                .bind(new InetSocketAddress(IpAddresses.parseIp(ip).orElseThrow(), 0));
        Mock mock = new Mock(socket);
        socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, mock);
        selector.wakeup();
        all.add(mock);
        return mock;
    }

    @Override
    public void close() throws IOException {
        selector.close();
        for (Mock mock : all) {
            mock.socket.close();
        }
    }

    private void run() {
        try {
            while (selector.isOpen()) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    ((Mock) key.attachment()).answer();
                }
                selector.selectedKeys().clear();
            }
        } catch (IOException | ClosedSelectorException | ConcurrentModificationException e) {
            if (selector.isOpen()) {
                throw new IllegalStateException(e);
            }
        }
    }
}

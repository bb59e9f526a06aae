package dev.rejoin.cli.cluster;

import dev.rejoin.platform.time.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Hands TCP connections to the gateways in turn. */
final class TcpLoadBalancer implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("balancer"));

    TcpLoadBalancer(List<ReplicaProcess> gateways) throws IOException {
        Future<?> unused = threads.submit(() -> {
            for (int turn = 0; !listener.isClosed(); turn++) {
                Socket player = listener.accept();
                Socket gateway = new Socket(
                        InetAddress.getLoopbackAddress(),
                        gateways.get(turn % gateways.size()).port("server.port"));
                copy(player, gateway);
                copy(gateway, player);
            }
            return null;
        });
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void copy(Socket from, Socket to) {
        Future<?> unused = threads.submit(() -> {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                return from.getInputStream().transferTo(to.getOutputStream());
            }
        });
    }
}

package dev.rejoin.simulation.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.internal.WellKnownPort;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Four addresses that misbehave towards the benchmark's own instance, each flood at a fixed rate. */
final class Floods {
    private static final int ADDRESSES = 4;
    private static final long HELD_FOR = TimeUnit.SECONDS.toNanos(10);
    private static final long BRIEFLY = TimeUnit.MILLISECONDS.toNanos(200);

    private final ClientEventLoop loop;
    private final int network;
    private final InetSocketAddress gateway;
    private final List<InetSocketAddress> tcpPorts;
    private final List<InetSocketAddress> udpPorts;
    private final double scale;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Set<Channel> open = new HashSet<>();

    /** @param loop not the players', whom it would hold up */
    Floods(ClientEventLoop loop, int network, InetSocketAddress gateway, InstancePorts ports, double scale) {
        this.loop = loop;
        this.network = network;
        this.gateway = gateway;
        this.tcpPorts = Stream.concat(Stream.of(gateway), ports.all(WellKnownPort.Transport.TCP))
                .toList();
        this.udpPorts = Stream.concat(Stream.of(ports.stun()), ports.all(WellKnownPort.Transport.UDP))
                .toList();
        this.scale = scale;
    }

    Map<String, Supplier<Subscription>> byName(int players) {
        Map<String, Supplier<Subscription>> floods = new LinkedHashMap<>();
        floods.put("logins", () -> logins(players));
        floods.put("slow", this::slowReaders);
        floods.put("half-open", this::halfOpen);
        floods.put("junk", this::junk);
        return floods;
    }

    /** 1,000 wrong passwords a second, each for another of the first players. A refused connection rests, so each is new. */
    private Subscription logins(int players) {
        return Loads.paced(loop, 1000 * scale, dueAt -> {
            FullHttpRequest request = HttpConnection.request(
                    "POST", "/v1/sessions", PlayerActions.login(1 + random.nextInt(players), "a wrong guess"));
            request.headers().set(HttpHeaderNames.HOST, SimulatedClient.HOST);
            HttpConnection connection = new HttpConnection(loop, from(), gateway);
            Object unused =
                    connection.send(request, part -> {}).whenComplete((done, refusal) -> connection.close("answered"));
        });
    }

    /** 200 connections a second that ask for 200 server lists, read nothing, and stay for 10 s. */
    private Subscription slowReaders() {
        byte[] requests = "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n"
                .formatted(PlayerActions.SERVERS, SimulatedClient.HOST)
                .repeat(200)
                .getBytes(US_ASCII);
        return connections(200, HELD_FOR, () -> gateway, () -> requests);
    }

    /** 300 connections a second, to every TCP port, that stop within their first line and stay for 10 s. */
    private Subscription halfOpen() {
        return connections(300, HELD_FOR, () -> any(tcpPorts), () -> "GET /v1/mo".getBytes(US_ASCII));
    }

    /** Random bytes on every port: 500 connections and 10,000 datagrams a second. */
    private Subscription junk() {
        DatagramSockets sockets =
                new DatagramSockets(loop, ADDRESSES, index -> ClientEventLoop.address(network, index));
        Subscription datagrams = Loads.paced(loop, 1000 * scale, dueAt -> {
            for (int i = 0; i < 10; i++) {
                sockets.socket(random.nextInt(ADDRESSES)).send(noise(), any(udpPorts));
            }
        });
        return Loads.together(datagrams, sockets::close, connections(500, BRIEFLY, () -> any(tcpPorts), this::noise));
    }

    private Subscription connections(
            int perSecond, long heldFor, Supplier<InetSocketAddress> port, Supplier<byte[]> bytes) {
        Subscription load = Loads.paced(loop, perSecond * scale, dueAt -> {
            ChannelFuture connecting = loop.tcp()
                    .option(ChannelOption.AUTO_READ, false)
                    .option(ChannelOption.SO_RCVBUF, 4096)
                    .handler(new ChannelInboundHandlerAdapter() {
                        @Override
                        public void channelActive(ChannelHandlerContext context) {
                            Object unused = context.writeAndFlush(Unpooled.wrappedBuffer(bytes.get()));
                        }

                        @Override
                        public void channelRead(ChannelHandlerContext context, Object last) {
                            ReferenceCountUtil.release(last);
                        }

                        @Override
                        public void exceptionCaught(ChannelHandlerContext context, Throwable refused) {
                            hangUp(context.channel());
                        }
                    })
                    .connect(port.get(), from());
            open.add(connecting.channel());
            loop.after(heldFor, () -> hangUp(connecting.channel()));
        });
        return Loads.together(load, () -> loop.run(() -> List.copyOf(open).forEach(this::hangUp)));
    }

    private void hangUp(Channel channel) {
        open.remove(channel);
        Object unused = channel.close();
    }

    private InetSocketAddress from() {
        return ClientEventLoop.address(network, random.nextInt(ADDRESSES));
    }

    private InetSocketAddress any(List<InetSocketAddress> ports) {
        return ports.get(random.nextInt(ports.size()));
    }

    private byte[] noise() {
        byte[] bytes = new byte[1 + random.nextInt(500)];
        random.nextBytes(bytes);
        return bytes;
    }
}

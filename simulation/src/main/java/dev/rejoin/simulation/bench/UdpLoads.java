package dev.rejoin.simulation.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import dev.rejoin.wire.stun.TransactionId;
import io.netty.buffer.ByteBufUtil;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The loads on STUN, the relay and the QuakeWorld master. */
final class UdpLoads {
    private static final int ASKERS = 2000;
    private static final int RELAYS = 100;
    private static final int PACKET_BYTES = 100;
    private static final int BINDING_SUCCESS = 0x0101;
    private static final int LIST_ENTRY_BYTES = 6;

    private final ClientEventLoop loop;
    private final OperationStats stats;

    UdpLoads(ClientEventLoop loop, OperationStats stats) {
        this.loop = loop;
        this.stats = stats;
    }

    /** From so many addresses that none meets its rate. */
    Subscription stun(InetSocketAddress server) {
        byte[] request = StunCodec.encode(new StunMessage.BindingRequest(TransactionId.random(new SecureRandom())));
        return new DatagramSockets(loop, ASKERS, index -> ClientEventLoop.address(100, index))
                .ask(stats, server, request, answer -> answer.getUnsignedShort(0) == BINDING_SUCCESS);
    }

    Subscription master(InetSocketAddress server, int listed) {
        byte[] request = MasterMessage.LIST_REQUEST.encode();
        int network = InstanceUnderTest.EXEMPT_NETWORK;
        return new DatagramSockets(loop, RELAYS, index -> ClientEventLoop.address(network, index))
                .ask(stats, server, request, list -> list.readableBytes() > listed * LIST_ENTRY_BYTES);
    }

    /** An operation is one packet passed from one side to the other. */
    Subscription relay(OnlineCrowd crowd) {
        int count = Math.min(RELAYS, crowd.players().size());
        List<OnlineCrowd.Listed> servers = crowd.servers();
        InetSocketAddress[] relays = new InetSocketAddress[count];
        DatagramSockets sides = new DatagramSockets(loop, 2 * count, index -> ClientEventLoop.address(100, index));
        loop.each(0, count, index -> {
            SimulatedClient joiner = crowd.players().get(index);
            OnlineCrowd.Listed server = servers.get(index * servers.size() / count);
            return crowd.join(joiner, server)
                    .thenCompose(join -> bind(joiner, join, sides.socket(2 * index))
                            .thenCompose(bound -> bind(server.host(), join, sides.socket(2 * index + 1)))
                            .thenAccept(address -> relays[index] = address));
        });
        byte[] packet = new byte[PACKET_BYTES];
        int[] turns = new int[count];
        Subscription load = Loads.flatOut(loop, stats, count, index -> {
            int from = turns[index]++ % 2;
            sides.socket(2 * index + from).send(packet, relays[index]);
            return sides.socket(2 * index + 1 - from).expect(passed -> passed.readableBytes() == PACKET_BYTES);
        });
        return Loads.together(load, sides::close);
    }

    private static CompletableFuture<InetSocketAddress> bind(
            SimulatedClient side, String join, DatagramSockets.Socket socket) {
        return side.call("POST", "/v1/nat/" + join + "/relay", "").thenCompose(access -> {
            InetSocketAddress relay =
                    IpAddresses.parse(SimulatedClient.field(access, "address")).orElseThrow();
            socket.send(SimulatedClient.field(access, "ticket").getBytes(US_ASCII), relay);
            return socket.receive()
                    .thenCompose(challenge -> {
                        socket.send(ByteBufUtil.getBytes(challenge), relay);
                        return socket.receive();
                    })
                    .thenApply(ticket -> relay);
        });
    }
}

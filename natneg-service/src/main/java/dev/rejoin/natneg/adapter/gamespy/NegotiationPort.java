package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReachTest;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The UDP port of NAT negotiation, which stands for all three of GameSpy's servers. */
@Component
final class NegotiationPort {
    private static final WellKnownPort PORT = WellKnownPort.GAMESPY_NATNEG;

    private final SocketListeners listeners;
    private final RateLimiter limiter;
    private final Negotiations negotiations;
    private final ConnectSender connects;
    private final RefusedRequests refused;
    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    /** The addresses of this machine that games have asked at. Its others may lead nowhere. */
    private final Set<InetAddress> asked = ConcurrentHashMap.newKeySet();

    NegotiationPort(
            SocketListeners listeners,
            RateLimiter limiter,
            Negotiations negotiations,
            ConnectSender connects,
            RefusedRequests refused,
            GameCatalogue catalogue,
            Sanctions sanctions) {
        this.listeners = listeners;
        this.limiter = limiter;
        this.negotiations = negotiations;
        this.connects = connects;
        this.refused = refused;
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        listeners.udp(PORT, NatMessage.MAX_BYTES, this::received);
    }

    private void received(Datagram datagram) {
        InetSocketAddress from = datagram.from();
        NatMessage message = NatMessage.decode(datagram.bytes()).orElse(null);
        if (message == null || !(from.getAddress() instanceof Inet4Address) || from.getPort() == 0) {
            listeners.dropped(PORT, "junk");
        } else if (!limiter.tryTake(Rate.GAMESPY_NATNEG_PER_ADDRESS, from.getAddress())) {
            listeners.dropped(PORT, "rate-limited");
        } else {
            asked.add(datagram.arrivedAt().getAddress());
            answer(message, datagram);
        }
    }

    private void answer(NatMessage message, Datagram datagram) {
        if (message instanceof NatMessage.Init init) {
            listeners.offload(PORT, datagram.from(), () -> init(init, datagram));
        } else if (message instanceof NatMessage.PreInit preInit) {
            datagram.reply(preInit.ready().encode());
        } else if (message instanceof NatMessage.ConnectAck) {
            connects.acked(message.cookie(), datagram.from());
        } else if (message instanceof NatMessage.Report report) {
            listeners.offload(PORT, datagram.from(), () -> {
                negotiations.reported(
                        report.cookie(), report.index(), datagram.from().getAddress(), report.connected());
                datagram.reply(new NatMessage.ReportAck(report.version(), report.cookie(), report.index()).encode());
            });
        } else if (message instanceof NatMessage.AddressCheck check) {
            check.reply(datagram.from())
                    .ifPresentOrElse(reply -> datagram.reply(reply.encode()), () -> listeners.dropped(PORT, "junk"));
        } else if (message instanceof ReachTest test) {
            reach(test, datagram);
        } else {
            listeners.dropped(PORT, "junk");
        }
    }

    /** The ack comes last, so that the game repeats an init that was not recorded. */
    private void init(NatMessage.Init init, Datagram datagram) {
        ReceivedInit received =
                ReceivedInit.of(init, datagram.from(), datagram.arrivedAt().getAddress());
        String game = init.gamename().isEmpty()
                ? null
                : admit(init.gamename(), received.ip()).id();
        negotiations.heard(init.cookie(), game, received);
        datagram.reply(init.ack().encode());
        if (init.origin().portType() == 1) {
            connects.expect(init, datagram);
        }
    }

    private Game admit(String gamename, InetAddress from) {
        Game game = catalogue.byGamename(gamename).orElseThrow(() -> {
            refused.unknownGame(PORT, gamename);
            return new Refusal(ErrorCode.UNKNOWN_GAME, "No game has this gamename.");
        });
        sanctions.requireNotBanned(game, from);
        return game;
    }

    /** With no other address there is no answer from one. A false one would pass any NAT off as open. */
    private void reach(ReachTest test, Datagram datagram) {
        byte[] reply = new NatMessage.ReachReply(test.version(), test.cookie(), test.portType()).encode();
        InetAddress here = datagram.arrivedAt().getAddress();
        switch (test.portType()) {
            case ReachTest.SAME_SOCKET -> datagram.reply(reply);
            case ReachTest.OTHER_PORT -> sendFromAnyPort(here, datagram.from(), reply);
            case ReachTest.OTHER_IP ->
                asked.stream()
                        .filter(ip -> !ip.equals(here) && AddressScope.of(ip) == AddressScope.of(here))
                        .findFirst()
                        .ifPresent(ip -> sendFromAnyPort(ip, datagram.from(), reply));
            default -> listeners.dropped(PORT, "junk");
        }
    }

    private void sendFromAnyPort(InetAddress ip, InetSocketAddress target, byte[] bytes) {
        listeners.offload(PORT, target, () -> {
            try (DatagramSocket socket = new DatagramSocket(0, ip)) {
                socket.send(new java.net.DatagramPacket(bytes, bytes.length, target));
            } catch (IOException e) {
                listeners.dropped(PORT, "unsent");
            }
        });
    }
}

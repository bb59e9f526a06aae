package dev.rejoin.natneg.adapter.gamespy;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.NatCookie;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A host and a joiner in a game of their own. */
abstract class PairFixture {
    static final String HOST_IP = "127.0.8.1";
    static final String JOINER_IP = "127.0.8.2";
    private static final AtomicInteger COOKIES = new AtomicInteger(-1_000_000);

    final Game game = RIG.add(TestGames.likeThug2());
    final InetSocketAddress server = serverOf(RIG.bean(SocketListeners.class));
    private final List<NatClient> players = new ArrayList<>();
    NatClient host;
    NatClient joiner;

    @BeforeEach
    void seat() throws IOException {
        host = player(HOST_IP);
        joiner = player(JOINER_IP);
    }

    @AfterEach
    void end() {
        players.forEach(NatClient::close);
        // A negotiation counts against the limit until the sweep after its minute.
        RIG.time.advanceSeconds(71);
    }

    static InetSocketAddress serverOf(SocketListeners listeners) {
        return new InetSocketAddress(
                InetAddress.getLoopbackAddress(), listeners.numberOf(WellKnownPort.GAMESPY_NATNEG));
    }

    static int unlistedCookie() {
        return COOKIES.incrementAndGet();
    }

    final NatClient player(String ip) throws IOException {
        NatClient player = new NatClient(ip, game.id() + "pc");
        players.add(player);
        return player;
    }

    /** As the list server records one. */
    final int cookieFrom(String senderIp) {
        int cookie = unlistedCookie();
        NatCookie.table(RIG.bean(LiveTables.class))
                .put(
                        game,
                        NatCookie.key(cookie),
                        new NatCookie(
                                cookie,
                                "server",
                                HOST_IP,
                                host.game.getLocalPort(),
                                senderIp,
                                RIG.time.instant().plus(NatCookie.LIFETIME)));
        return cookie;
    }

    /** Gives the address that the joiner is told. */
    final InetSocketAddress negotiate(int cookie) throws IOException {
        joiner.sendInits(server, cookie, 0);
        host.sendInits(server, cookie, 1);
        InetSocketAddress partner = joiner.connect().partner();
        assertThat(host.connect().result()).isZero();
        for (NatClient player : List.of(host, joiner)) {
            NatClient.send(player.second, server, new NatMessage.ConnectAck(player.version, cookie).encode());
            player.sync(server);
        }
        return partner;
    }

    final boolean isRelayed(int cookie) throws IOException {
        return negotiate(cookie).getAddress().equals(server.getAddress());
    }

    final void awaitDropped(String reason, ThrowingRunnable cause) throws IOException {
        Counter dropped =
                RIG.bean(MeterRegistry.class).counter("rejoin.dropped", "port", "gamespy-natneg", "reason", reason);
        double before = dropped.count();
        cause.run();
        await().until(() -> dropped.count() > before);
    }

    interface ThrowingRunnable {
        void run() throws IOException;
    }
}

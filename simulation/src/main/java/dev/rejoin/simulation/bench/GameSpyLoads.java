package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.simulation.SimulationException;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListReader;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The QR2 hosts of one GameSpy title, and the browsers that list them. */
final class GameSpyLoads implements AutoCloseable {
    private static final int HOSTS = 100;
    private static final int TIMEOUT_MILLIS = 5000;
    private static final List<String> FIELDS = List.of("hostname", "mapname", "numplayers", "maxplayers");

    private final ClientEventLoop loop;
    private final OperationStats stats;
    private final String gamename;
    private final String key;
    private final InetSocketAddress reporting;
    private final InetSocketAddress browsing;
    private final DatagramSockets hosts;

    /** The reader of a list blocks. */
    private final ExecutorService browsers = Executors.newCachedThreadPool();

    private int heartbeats;

    GameSpyLoads(ClientEventLoop loop, OperationStats stats, String gamename, String key, InstancePorts ports) {
        this.loop = loop;
        this.stats = stats;
        this.gamename = gamename;
        this.key = key;
        this.reporting = ports.of(WellKnownPort.GAMESPY_REPORTING);
        this.browsing = ports.of(WellKnownPort.GAMESPY_BROWSING);
        this.hosts = new DatagramSockets(loop, HOSTS, GameSpyLoads::address);
    }

    /** Each host answers the master's challenge. */
    void register() {
        loop.each(0, HOSTS, index -> {
            DatagramSockets.Socket host = hosts.socket(index);
            sendHeartbeat(index, "first");
            return host.receive().thenCompose(answer -> {
                if (!(decode(answer) instanceof ToHost.Challenge challenge)) {
                    throw new IllegalStateException("A host got no challenge, but " + decode(answer));
                }
                host.send(
                        new FromHost.Response(index, ChallengeResponse.of(key, challenge.text())).encode(), reporting);
                return host.expect(verdict -> decode(verdict) instanceof ToHost.Registered);
            });
        });
    }

    /** Each changes its server. As none is answered, the load ends by looking for a last change in the list. */
    Subscription heartbeats(double perSecond) {
        Subscription load = Loads.paced(loop, perSecond, dueAt -> {
            heartbeats++;
            sendHeartbeat(heartbeats % HOSTS, "map" + heartbeats);
            stats.done(dueAt);
        });
        return Loads.together(load, () -> {
            loop.waitFor(Duration.ofSeconds(1));
            loop.run(() -> IntStream.range(0, HOSTS).forEach(index -> sendHeartbeat(index, "last")));
            loop.waitFor(Duration.ofSeconds(3));
            if (!list(0).stream().allMatch(entry -> "last".equals(entry.keys().get("mapname")))) {
                stats.failed("The list lacks a host's last heartbeat.");
            }
        });
    }

    /** An operation is a connection that asks for the whole list. The hosts stay listed meanwhile. */
    Subscription lists() {
        Subscription alive = Loads.paced(loop, HOSTS / 20.0, dueAt -> sendHeartbeat(++heartbeats % HOSTS, "last"));
        Subscription load = Loads.flatOut(
                loop,
                stats,
                HOSTS,
                index -> CompletableFuture.supplyAsync(() -> list(index), browsers)
                        .whenCompleteAsync((entries, failure) -> {}, task -> loop.after(0, task)));
        return Loads.together(load, alive);
    }

    @Override
    public void close() {
        browsers.shutdown();
        hosts.close();
    }

    private void sendHeartbeat(int index, String map) {
        BackslashPairs keys = BackslashPairs.of("gamename", gamename)
                .with("hostname", "Server " + index)
                .with("hostport", 6500)
                .with("mapname", map)
                .with("numplayers", index % 8)
                .with("maxplayers", 8);
        hosts.socket(index).send(new FromHost.Heartbeat(index, HostReport.of(keys)).encode(), reporting);
    }

    private List<ListEntry> list(int browser) {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.bind(address(HOSTS + browser));
            socket.connect(browsing, TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            FromBrowser.Query query = FromBrowser.Query.of(gamename, "", FIELDS, 0);
            socket.getOutputStream().write(query.encode());
            List<ListEntry> entries = ListReader.read(new BufferedInputStream(socket.getInputStream()), query, key)
                    .entries();
            if (entries.size() != HOSTS) {
                throw new SimulationException("A list has %d servers, not %d.".formatted(entries.size(), HOSTS));
            }
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InetSocketAddress address(int index) {
        return ClientEventLoop.address(InstanceUnderTest.EXEMPT_NETWORK, index);
    }

    private static ToHost decode(ByteBuf datagram) {
        return ToHost.decode(ByteBufUtil.getBytes(datagram)).orElseThrow();
    }
}

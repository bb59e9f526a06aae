package dev.rejoin.lobby.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A game's UDP socket. */
public final class MockHost implements Closeable {
    public static final int INSTANCE = 0x51525354;
    private final DatagramSocket socket;
    private final String gamename;
    public InetSocketAddress master;

    MockHost(String ip, InetSocketAddress master, String gamename) throws IOException {
        this.socket = new DatagramSocket(IpAddresses.parse(ip + ":0").orElseThrow());
        this.master = master;
        this.gamename = gamename;
        socket.setSoTimeout(10_000);
    }

    public static BackslashPairs pairs(String text) {
        return BackslashPairs.parse(("|" + text).replace('|', '\\'));
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    public void send(byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length, master));
    }

    public void send(FromHost message) throws IOException {
        send(message.encode());
    }

    public void sendV1(String text) throws IOException {
        send(new FromHost.Version1(pairs(text)));
    }

    public BackslashPairs keys(String text) {
        return pairs(text).with("gamename", gamename);
    }

    public void beat(String keys) throws IOException {
        send(new FromHost.Heartbeat(INSTANCE, HostReport.of(keys(keys))));
    }

    public <T extends ToHost> T expect(Class<T> type) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        assertThat(packet.getSocketAddress()).isEqualTo(master);
        return type.cast(ToHost.decode(Arrays.copyOf(packet.getData(), packet.getLength()))
                .orElseThrow());
    }
    /** The answer to an availability check, which also shows that nothing else had been sent. */
    public int availability(String of) throws IOException {
        send(new FromHost.AvailabilityCheck(of));
        return expect(ToHost.Availability.class).status();
    }

    public void expectNothing() throws IOException {
        assertThat(availability(gamename)).isZero();
    }

    public void answer(String key) throws IOException {
        ToHost.Challenge challenge = expect(ToHost.Challenge.class);
        send(new FromHost.Response(challenge.instance(), ChallengeResponse.of(key, challenge.text())));
    }

    public MockHost register(String keys) throws IOException {
        return register(HostReport.of(keys("statechanged|3|" + keys)));
    }

    public MockHost register(HostReport report) throws IOException {
        send(new FromHost.Heartbeat(INSTANCE, report));
        answer(MasterFixture.KEY);
        assertThat(expect(ToHost.Registered.class).instance()).isEqualTo(INSTANCE);
        return this;
    }
    /** Answers the challenge of version 1, and then the request for a status with the given datagrams. */
    public void answerV1(String... parts) throws IOException {
        validate(MasterFixture.KEY);
        answerStatus(parts);
    }

    public void validate(String key) throws IOException {
        sendV1("validate|"
                + ChallengeResponse.of(
                        key, expect(ToHost.Version1.class).pairs().get("secure").orElseThrow())
                + "|final||queryid|1.1");
    }

    public void answerStatus(String... parts) throws IOException {
        assertThat(expect(ToHost.Version1.class).pairs().command()).isEqualTo("status");
        for (String part : parts) {
            sendV1(part);
        }
    }

    /** Waits for a request for the status from any of the master's ports, and says which. */
    public InetSocketAddress askedFrom() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        assertThat(Arrays.copyOf(packet.getData(), packet.getLength()))
                .isEqualTo(pairs("status|").encode());
        return (InetSocketAddress) packet.getSocketAddress();
    }
    /** Sends the text as it is, but for a backslash in place of each |. */
    public void sendRaw(String text, InetSocketAddress to) throws IOException {
        byte[] bytes = text.replace('|', '\\').getBytes(StandardCharsets.ISO_8859_1);
        socket.send(new DatagramPacket(bytes, bytes.length, to));
    }
    /** Passes over what the master has sent to a host of version 1 so far. */
    public void skipRequests() throws IOException {
        send(new FromHost.AvailabilityCheck(gamename));
        ToHost next;
        do {
            next = expect(ToHost.class);
        } while (next instanceof ToHost.Version1);
    }

    @Override
    public void close() {
        socket.close();
    }
}

package dev.rejoin.match.adapter.gamespy;

import static dev.rejoin.match.GameFixture.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.match.GameFixture;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.StatsFrames;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A game's connection to the stats server. */
final class StatsTestClient implements AutoCloseable {
    static final InetAddress HERE = IpAddresses.parseIp("127.0.0.1").orElseThrow();
    final Socket socket = new Socket();
    int connection;
    private final StatsFrames frames = new StatsFrames(100_000);

    StatsTestClient(SocketListeners replica, InetAddress from) throws IOException {
        socket.bind(new InetSocketAddress(from, 0));
        socket.connect(new InetSocketAddress(HERE, replica.numberOf(WellKnownPort.GAMESPY_STATS)));
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
    }

    static StatsTestClient to(Game game) throws IOException {
        return new StatsTestClient(RIG.bean(SocketListeners.class), HERE).welcomed(game);
    }

    static StatsTestClient toSecondReplica(Game game) throws IOException {
        return new StatsTestClient(GameFixture.secondReplica().getBean(SocketListeners.class), HERE).welcomed(game);
    }

    static Player logIn(GameFixture gameFixture, String name) {
        Player player = gameFixture.signUp(name);
        RIG.holdGameSpyLogin(player, "pw" + player.id(), HERE);
        return player;
    }

    StatsTestClient welcomed(Game game) throws IOException {
        GameSpyRules.Title title = game.gamespy().titles().get(0);
        connection = ((FromStats.Welcome) hello(title.gamename(), title.key())).connection();
        return this;
    }

    FromStats hello(String gamename, String key) throws IOException {
        return ask(new ToStats.Hello(gamename, StatsProofs.ofTitle(key, ((FromStats.Challenge) next()).challenge())));
    }

    String answerOf(Player player) {
        return StatsProofs.ofPlayer("pw" + player.id(), connection);
    }

    FromStats.Authenticated authenticate(Player player) throws IOException {
        return (FromStats.Authenticated) ask(new ToStats.Authenticate(1, player.id(), answerOf(player)));
    }

    FromStats.Data read(Player player, int type, int index, String... keys) throws IOException {
        return (FromStats.Data) ask(new ToStats.Read(1, player.id(), type, index, List.of(keys), 0));
    }

    boolean write(Player player, int type, int index, boolean merge, String data) throws IOException {
        return ((FromStats.Written) ask(new ToStats.Write(1, player.id(), type, index, merge, data))).stored();
    }

    /** Returns once the server has dealt with it. */
    void report(int match, boolean done, String snapshot) throws IOException {
        send(new ToStats.Snapshot(connection, match, done, BackslashPairs.parse(snapshot)));
        settle();
    }

    void settle() throws IOException {
        assertThat(ask(new ToStats.FindProfile(77))).isEqualTo(new FromStats.ProfileFound(77, -1));
    }

    FromStats ask(ToStats message) throws IOException {
        send(message);
        return next();
    }

    void send(ToStats... messages) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(messages).forEach(message -> all.writeBytes(message.encode()));
        socket.getOutputStream().write(all.toByteArray());
    }

    FromStats next() throws IOException {
        byte[] buffer = new byte[4096];
        while (true) {
            Optional<String> message = frames.next();
            if (message.isPresent()) {
                return FromStats.decode(message.get()).orElseThrow();
            }
            int count = socket.getInputStream().read(buffer);
            if (count < 0) {
                throw new java.io.EOFException();
            }
            frames.add(Arrays.copyOf(buffer, count));
        }
    }

    void expectClosed() {
        assertThatThrownBy(this::next).isInstanceOfAny(java.io.EOFException.class, java.net.SocketException.class);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

package dev.rejoin.match.adapter.gamespy;

import static dev.rejoin.match.GameFixture.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.match.GameFixture;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.KeyRequest;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatsAndCdKeyPortsTest {
    private final Game game = new GameFixture().game;
    private final SocketListeners listeners = RIG.bean(SocketListeners.class);

    @Test
    void aWrongTitleOrKeyIsToldWhy() throws IOException {
        try (StatsTestClient title = new StatsTestClient(listeners, StatsTestClient.HERE);
                StatsTestClient key = new StatsTestClient(listeners, StatsTestClient.HERE)) {
            assertThat(title.hello("nothing", "k"))
                    .isEqualTo(new FromStats.Rejected("No game has the gamename 'nothing'."));
            assertThat(key.hello(game.id() + "PC", "k")).isEqualTo(new FromStats.Rejected("The title's key is wrong."));
            key.expectClosed();
        }
    }

    @Test
    void anyOfATitlesKeysIsTaken() throws IOException {
        RIG.add(TestGames.withBody(
                "name: N\ngamespy: {titles: [{gamename: twokeys, key: first, otherKeys: [second]}]}"));
        for (String key : List.of("first", "second")) {
            try (StatsTestClient testClient = new StatsTestClient(listeners, StatsTestClient.HERE)) {
                assertThat(testClient.hello("twokeys", key)).isInstanceOf(FromStats.Welcome.class);
            }
        }
    }

    @Test
    void badInputClosesThatConnectionAlone() throws IOException {
        try (StatsTestClient good = StatsTestClient.to(game);
                StatsTestClient endless = StatsTestClient.to(game);
                StatsTestClient rude = new StatsTestClient(listeners, StatsTestClient.HERE);
                StatsTestClient stalled = new StatsTestClient(listeners, StatsTestClient.HERE)) {
            endless.socket.getOutputStream().write(new byte[65_544]);
            endless.expectClosed();
            rude.next();
            rude.send(new ToStats.FindProfile(1));
            rude.expectClosed();
            stalled.next();
            RIG.time.advanceSeconds(40);
            stalled.expectClosed();
            good.settle();
        }
    }

    @Test
    void aBanShutsAnAddressOut() throws IOException {
        try (StatsTestClient before = StatsTestClient.to(game);
                StatsTestClient after = new StatsTestClient(listeners, StatsTestClient.HERE)) {
            SanctionList.table(RIG.bean(LiveTables.class))
                    .put(
                            game,
                            SanctionList.WHOLE,
                            SanctionList.of(
                                    List.of(new Sanction(null, null, "127.0.0.1/32", "Rude", null, RIG.time.instant())),
                                    List.of()));
            await().until(() ->
                    RIG.bean(Sanctions.class).banOf(game, StatsTestClient.HERE).isPresent());

            assertThat(after.hello(game.id() + "pc", "AdLWaZ"))
                    .isEqualTo(new FromStats.Rejected("This address is banned: Rude"));
            before.send(new ToStats.FindProfile(1));
            before.expectClosed();
        }
    }

    @Test
    void requestsOverTheRateAreStillAnswered() throws IOException {
        InetAddress busy = IpAddresses.parseIp("127.0.0.8").orElseThrow();
        try (StatsTestClient testClient = new StatsTestClient(listeners, busy).welcomed(game)) {
            IntStream.range(0, 6000)
                    .forEach(i -> RIG.bean(RateLimiter.class).tryTake(Rate.GAMESPY_STATS_PER_ADDRESS, busy));
            assertThat(testClient.ask(new ToStats.Authenticate(1, 1, "")))
                    .isEqualTo(new FromStats.Authenticated(1, -1, "Too many requests. Try again later."));
        }
    }

    @Test
    void everyCdKeyIsApproved() throws IOException {
        KeyRequest request = new KeyRequest(4242, "ab".repeat(36), 9);
        try (java.net.DatagramSocket socket = new java.net.DatagramSocket(0, StatsTestClient.HERE)) {
            socket.setSoTimeout(30_000);
            for (byte[] bytes : List.of(new byte[] {1, 2}, request.encode())) {
                socket.send(new java.net.DatagramPacket(
                        bytes, bytes.length, StatsTestClient.HERE, listeners.numberOf(WellKnownPort.GAMESPY_KEYS)));
            }
            java.net.DatagramPacket reply = new java.net.DatagramPacket(new byte[200], 200);
            socket.receive(reply);
            assertThat(Arrays.copyOf(reply.getData(), reply.getLength()))
                    .isEqualTo(request.approval())
                    .hasSizeLessThan(request.encode().length);
        }
    }
}

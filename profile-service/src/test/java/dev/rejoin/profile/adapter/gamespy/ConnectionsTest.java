package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Member.PASSWORD;
import static dev.rejoin.profile.RetailClients.at;
import static dev.rejoin.profile.RetailClients.befriend;
import static dev.rejoin.profile.RetailClients.later;
import static dev.rejoin.profile.RetailClients.refusal;
import static dev.rejoin.profile.RetailClients.search;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpFrames;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void aSecondLoginByEitherProtocolDisplacesTheFirst() throws IOException {
        Skater ann = retail.online("Ann");
        Login port = ann.member().logIn();
        ann.assertEnded(6, "elsewhere");
        port.assertOpen();
        Skater again = retail.logIn(ann.member(), PASSWORD);
        port.assertClosed("replaced");
        again.gp().send(BackslashPairs.of("logout", ""));
        await().until(() -> RIG.bean(OnlinePlayers.class).get(GAME, ann.id()).isEmpty());
    }

    @Test
    void aSilentConnectionKeepsItsSession() throws IOException {
        Skater ann = retail.online("Ann");
        RIG.time.advance(Duration.ofMinutes(4));
        assertThat(ann.gp().reply("ka").text()).isEqualTo("\\ka\\");
        ann.settle();
        assertThat(RIG.bean(GameSpyLogins.class).of(GAME, ann.id())).isPresent();
    }

    @Test
    void aConnectionOutlivesTheLossOfLiveState() throws IOException {
        Skater ann = retail.online("Ann");
        Skater bob = retail.online("Bob");
        befriend(ann, bob);
        BuddyStatus playing = new BuddyStatus(3, "Boston", "here");
        ann.gp().setStatus(playing);
        bob.awaitStatus(ann.id(), playing);
        RIG.backplane.clear();
        ann.settle();
        bob.settle();
        RIG.time.advanceSeconds(30);
        await().until(() -> RIG.bean(GameSpyLogins.class).of(GAME, ann.id()).isPresent()
                && RIG.bean(StatusMapper.class).of(GAME, List.of(ann.id())).containsValue(playing));
        ann.gp().tell(bob.id(), "Still here");
        assertThat(bob.gp().awaitFrom(ann.id(), BuddyMessage.TEXT)).isEqualTo("Still here");
    }

    @Test
    void sanctionsAndMaintenanceApply() throws IOException {
        Game game = RIG.add(TestGames.likeThug2());
        Skater ann = retail.online(game, "Ann", later(game));
        Skater bob = retail.online(game, "Bob", later(game));
        Skater cy = retail.online(game, "Cy", later(game));
        befriend(ann, bob);
        RIG.admin()
                .post("/actuator/mutes/" + game.id(), Map.of("profile", ann.id(), "reason", "Loud"))
                .expect(200);
        for (String type : List.of("1", "5")) {
            ann.gp().send(BackslashPairs.of("bm", type).with("t", bob.id()).with("msg", "Hi"));
            assertThat(ann.gp().reply("error").text()).contains("Loud");
        }
        RIG.admin()
                .post("/actuator/bans/" + game.id(), Map.of("profile", ann.id(), "reason", "Cheat"))
                .expect(200);
        ann.assertEnded(0, "banned");
        assertThat(refusal(() -> retail.logIn(ann.member(), PASSWORD))).hasMessageContaining("Cheat");

        LiveTable<Availability> availability = Availability.table(RIG.bean(LiveTables.class));
        availability.put(game, Availability.KEY, new Availability(Availability.State.MAINTENANCE, "Back soon", null));
        bob.assertEnded(0, "maintenance");
        cy.assertEnded(0, "maintenance");
        assertThat(refusal(() -> retail.logIn(bob.member(), PASSWORD))).hasMessageContaining("Back soon");
        assertThat(refusal(() -> retail.connect(game).create("Di", Deployment.newEmail(), "pw")))
                .hasMessageContaining("Back soon");
        availability.remove(game, Availability.KEY);

        Skater back = retail.logIn(cy.member(), PASSWORD);
        RIG.admin()
                .post("/actuator/bans/" + game.id(), Map.of("address", "127.0.0.1", "reason", "Flood"))
                .expect(200);
        back.assertEnded(0, "banned");
        assertThat(refusal(() -> retail.logIn(cy.member(), PASSWORD))).hasMessageContaining("Flood");
        await().untilAsserted(() ->
                assertThat(search(later(game), "\\search\\\\nick\\Cy").text()).contains("Flood"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10_000})
    void requestsAreAnsweredInOrderHoweverTheyArrive(int bytesPerWrite) throws IOException {
        try (Socket socket = raw(WellKnownPort.GAMESPY_PROFILES)) {
            String greeting = new String(socket.getInputStream().readNBytes(38), ISO_8859_1);
            assertThat(greeting).matches("\\\\lc\\\\1\\\\challenge\\\\[A-Z]{10}\\\\id\\\\1\\\\final\\\\");
            String email = Deployment.newEmail();
            BackslashPairs login = BackslashPairs.of("login", "")
                    .with("challenge", "c")
                    .with("user", "Raw@" + email)
                    .with(later(GAME).keys());
            login = login.with(
                    "response",
                    GpPasswords.response(
                            "pw",
                            login,
                            BackslashPairs.parse(greeting).get("challenge").orElseThrow()));
            byte[] all = String.join(
                            BackslashPairs.FINAL,
                            "\\ka\\",
                            "\\status\\1\\sesskey\\0",
                            "\\newuser\\\\nick\\Raw\\password\\pw\\email\\" + email
                                    + later(GAME).keys().text(),
                            login.text(),
                            "\\ka\\",
                            "\\status\\1\\sesskey\\0",
                            "\\nonsense\\\\id\\9",
                            "\\logout\\",
                            "")
                    .getBytes(ISO_8859_1);
            for (int i = 0; i < all.length; i += bytesPerWrite) {
                socket.getOutputStream().write(all, i, Math.min(bytesPerWrite, all.length - i));
            }
            assertThat(new GpFrames(1000).feed(socket.getInputStream().readAllBytes()))
                    .extracting(answer -> answer.command() + answer.get("err").orElse(""))
                    .containsExactly("nur", "lc", "error1");
        }
    }

    @Test
    void aSearchIsAnsweredAfterItsClientStopsSending() throws IOException {
        Member ann = Member.signUp(GAME, "Ann");
        try (Socket socket = raw(WellKnownPort.GAMESPY_SEARCH)) {
            socket.getOutputStream()
                    .write(BackslashPairs.of("nicks", "")
                            .with("email", ann.email())
                            .with("pass", PASSWORD)
                            .with(later(GAME).keys())
                            .message());
            socket.shutdownOutput();
            assertThat(BackslashPairs.decode(socket.getInputStream().readAllBytes())
                            .all("nick"))
                    .containsExactly("Ann");
        }
    }

    @Test
    void oversizedStalledAndEarlyInputClosesThatConnectionOnly() throws IOException {
        Skater ann = retail.online("Ann");
        try (Socket endless = raw(WellKnownPort.GAMESPY_SEARCH);
                Socket stalled = raw(WellKnownPort.GAMESPY_PROFILES);
                Socket early = raw(WellKnownPort.GAMESPY_PROFILES)) {
            endless.getOutputStream().write(new byte[GpFrames.MAX_REQUEST + 8]);
            assertThat(endless.getInputStream().readAllBytes()).isEmpty();
            early.getOutputStream()
                    .write(BackslashPairs.of("getprofile", "")
                            .with("profileid", ann.id())
                            .with("id", 2)
                            .message());
            assertThat(new String(early.getInputStream().readAllBytes(), ISO_8859_1))
                    .contains("\\err\\2\\fatal\\");
            assertThat(stalled.getInputStream().readNBytes(38)).hasSize(38);
            RIG.time.advanceSeconds(35);
            assertThat(stalled.getInputStream().readAllBytes()).isEmpty();
        }
        ann.settle();
    }

    private static Socket raw(WellKnownPort port) throws IOException {
        Socket socket = new Socket();
        socket.connect(at(RIG.bean(SocketListeners.class), port));
        socket.setSoTimeout(20_000);
        socket.setTcpNoDelay(true);
        return socket;
    }
}

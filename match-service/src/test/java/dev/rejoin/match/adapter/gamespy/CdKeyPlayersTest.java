package dev.rejoin.match.adapter.gamespy;

import static dev.rejoin.match.GameFixture.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.GameFixture;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.ToStats;
import dev.rejoin.wire.gamespy.stats.ToStats.CdKey;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class CdKeyPlayersTest {
    private static final String HASH = "00000a308fd86a7eb92cbc8322b03a36";

    private final GameFixture gameFixture = new GameFixture();
    private final Game game = gameFixture.game;

    @Test
    void aKeyAndANickOwnDataThatOutlastsTheConnection() throws IOException {
        try (StatsTestClient first = StatsTestClient.to(game);
                StatsTestClient second = StatsTestClient.toSecondReplica(game)) {
            assertThat(find(first, "crt")).isEqualTo(-1);
            int id = authenticate(first, "crt").profile();
            assertThat(List.of(write(first, id, 1, "secret"), write(first, id, 3, "open"), write(first, id, 0, "no")))
                    .containsExactly(true, true, false);

            assertThat(find(second, "crt")).isEqualTo(id);
            assertThat(authenticate(second, "other").profile()).isPositive().isNotEqualTo(id);
            assertThat(read(second, id, 3).data()).isEqualTo("open");
            assertThat(read(second, id, 1).outcome()).isEqualTo(FromStats.Data.REFUSED);
            assertThat(write(second, id, 3, "bad")).isFalse();
            assertThat(authenticate(second, "CRT").profile()).isEqualTo(id);
            assertThat(read(second, id, 1).data()).isEqualTo("secret");

            RIG.admin()
                    .post("/actuator/persistent/" + game.id() + "/" + id, Map.of("type", 0, "index", 0, "data", "aGk="))
                    .expect(200);
            assertThat(read(second, id, 0).data()).isEqualTo("hi");
        }
    }

    @Test
    void aKeyOpensNoProfile() throws IOException {
        Player ann = StatsTestClient.logIn(gameFixture, "Ann");
        try (StatsTestClient owner = StatsTestClient.to(game);
                StatsTestClient stranger = StatsTestClient.to(game)) {
            owner.authenticate(ann);
            assertThat(write(owner, ann.id(), 1, "secret")).isTrue();
            FromStats reply = stranger.ask(
                    new ToStats.Other("\\authp\\\\pid\\" + ann.id() + "\\nick\\Ann\\keyhash\\" + HASH + "\\lid\\1"));
            assertThat(((FromStats.Authenticated) reply).profile()).isGreaterThanOrEqualTo(2_000_000_000);
            assertThat(read(stranger, ann.id(), 1).outcome()).isEqualTo(FromStats.Data.REFUSED);
            assertThat(write(stranger, ann.id(), 1, "bad")).isFalse();
            assertThat(stranger.ask(new ToStats.AuthenticateByKey(2, new CdKey("Ann", "00000"))))
                    .isEqualTo(new FromStats.Authenticated(2, -1, "A CD key's hash has 32 hex digits."));
        }
    }

    @Test
    void inventedKeysCannotFillTheDiskOrPushOutData() throws IOException {
        try (ConfigurableApplicationContext small = RIG.startReplica(Map.of(
                        "rejoin.limits.cd-key-players", 2,
                        "rejoin.limits.cd-key-data-bytes", 1000,
                        "rejoin.limits.cd-key-players-per-address", "4/1h"));
                StatsTestClient testClient = new StatsTestClient(
                                small.getBean(SocketListeners.class), StatsTestClient.HERE)
                        .welcomed(game)) {
            int keeper = authenticate(testClient, "keeper").profile();
            assertThat(write(testClient, keeper, 1, "x".repeat(500))).isTrue();
            int idle = authenticate(testClient, "idle").profile();
            int third = authenticate(testClient, "third").profile();
            assertThat(find(testClient, "idle")).isEqualTo(-1);
            assertThat(write(testClient, idle, 1, "x")).isFalse();

            assertThat(write(testClient, third, 1, "x".repeat(301))).isFalse();
            assertThat(write(testClient, third, 1, "x".repeat(300))).isTrue();
            assertThat(authenticate(testClient, "fourth").reason()).contains("cd-key-players is 2");
            assertThat(authenticate(testClient, "fifth").reason()).contains("cd-key-players-per-address");

            assertThat(authenticate(testClient, "keeper").profile()).isEqualTo(keeper);
            assertThat(read(testClient, keeper, 1).data()).hasSize(500);
            assertThat(write(testClient, keeper, 1, "")).isTrue();
            assertThat(write(testClient, third, 1, "x".repeat(900))).isTrue();
        }
    }

    private static FromStats.Authenticated authenticate(StatsTestClient testClient, String nick) throws IOException {
        return (FromStats.Authenticated) testClient.ask(new ToStats.AuthenticateByKey(1, new CdKey(nick, HASH)));
    }

    private static int find(StatsTestClient testClient, String nick) throws IOException {
        return ((FromStats.ProfileFound) testClient.ask(new ToStats.FindProfile(1, new CdKey(nick, HASH)))).profile();
    }

    private static boolean write(StatsTestClient testClient, int id, int type, String data) throws IOException {
        return ((FromStats.Written) testClient.ask(new ToStats.Write(1, id, type, 0, false, data))).stored();
    }

    private static FromStats.Data read(StatsTestClient testClient, int id, int type) throws IOException {
        return (FromStats.Data) testClient.ask(new ToStats.Read(1, id, type, 0, List.of(), 0));
    }
}

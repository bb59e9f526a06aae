package dev.rejoin.match.adapter.gamespy;

import static dev.rejoin.match.Arena.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.Arena;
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

    private final Arena arena = new Arena();
    private final Game game = arena.game;

    @Test
    void aKeyAndANickOwnDataThatOutlastsTheConnection() throws IOException {
        try (Console first = Console.to(game);
                Console second = Console.toSecondReplica(game)) {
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
        Player ann = Console.logIn(arena, "Ann");
        try (Console owner = Console.to(game);
                Console stranger = Console.to(game)) {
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
                Console console = new Console(small.getBean(SocketListeners.class), Console.HERE).welcomed(game)) {
            int keeper = authenticate(console, "keeper").profile();
            assertThat(write(console, keeper, 1, "x".repeat(500))).isTrue();
            int idle = authenticate(console, "idle").profile();
            int third = authenticate(console, "third").profile();
            assertThat(find(console, "idle")).isEqualTo(-1);
            assertThat(write(console, idle, 1, "x")).isFalse();

            assertThat(write(console, third, 1, "x".repeat(301))).isFalse();
            assertThat(write(console, third, 1, "x".repeat(300))).isTrue();
            assertThat(authenticate(console, "fourth").reason()).contains("cd-key-players is 2");
            assertThat(authenticate(console, "fifth").reason()).contains("cd-key-players-per-address");

            assertThat(authenticate(console, "keeper").profile()).isEqualTo(keeper);
            assertThat(read(console, keeper, 1).data()).hasSize(500);
            assertThat(write(console, keeper, 1, "")).isTrue();
            assertThat(write(console, third, 1, "x".repeat(900))).isTrue();
        }
    }

    private static FromStats.Authenticated authenticate(Console console, String nick) throws IOException {
        return (FromStats.Authenticated) console.ask(new ToStats.AuthenticateByKey(1, new CdKey(nick, HASH)));
    }

    private static int find(Console console, String nick) throws IOException {
        return ((FromStats.ProfileFound) console.ask(new ToStats.FindProfile(1, new CdKey(nick, HASH)))).profile();
    }

    private static boolean write(Console console, int id, int type, String data) throws IOException {
        return ((FromStats.Written) console.ask(new ToStats.Write(1, id, type, 0, false, data))).stored();
    }

    private static FromStats.Data read(Console console, int id, int type) throws IOException {
        return (FromStats.Data) console.ask(new ToStats.Read(1, id, type, 0, List.of(), 0));
    }
}

package dev.rejoin.lobby.adapter.quake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.FreePorts;
import dev.rejoin.testkit.Programs;
import dev.rejoin.wire.quake.MasterMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealProgramsTest extends QuakeFixture {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 1000})
    void quakestatReadsTheWholeList(int count) throws Exception {
        Path quakestat = Programs.require("quakestat");
        List<String> expected = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            MockServers.Mock mock = mocks.open("127.0.4." + (1 + i % 200));
            mock.send(MasterMessage.HEARTBEAT, master());
            expected.add("qws " + mock.text());
            if (i % 100 == 0 || i == count) {
                // More at once could overflow the socket's buffer.
                eventually(() -> assertThat(statuses("answered")).isEqualTo(expected.size()));
            }
        }
        assertThat(listedBy(quakestat)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void mvdsvIsListedFollowedAndDelisted() throws Exception {
        Programs.require("mvdsv", "/usr/games");
        Programs.require("python3");
        Programs.assume(Files.exists(Path.of("/usr/share/games/quake/ktx/qwprogs.so")), "ktx is not installed");
        Path quakestat = Programs.require("quakestat");
        int port = FreePorts.next();
        Process server = new ProcessBuilder(
                        "../tools/qw-server", Integer.toString(port), "127.0.0.1:" + master().getPort(), "Real")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("mvdsv.log").toFile())
                .start();
        try {
            eventually(() -> assertThat(contacts()).hasSize(1));
            assertThat(servers().get(0).get("name").asString()).isEqualTo("Real");
            assertThat(servers().get(0).at("/rules/*version").asString()).startsWith("MVDSV");
            assertThat(listedBy(quakestat)).containsExactly("qws 127.0.0.1:" + port);

            Instant renamed = RIG.time.instant();
            type(server, "serverinfo motto \u00d2\u00e5\u00e4\nheartbeat\n");
            eventually(() -> assertThat(contact().heardAt()).isEqualTo(renamed));
            nextPoll();
            assertThat(servers().get(0).get("map").asString()).isEqualTo("void");
            assertThat(servers().get(0).at("/rules/motto").asString()).isEqualTo("Red");

            type(server, "quit\n");
            assertThat(server.waitFor(30, TimeUnit.SECONDS)).isTrue();
            eventually(() -> assertThat(contact().leaving()).isTrue());
            missPoll();
            assertThat(listedBy(quakestat)).isEmpty();
            assertThat(verdicts("127.0.0.1")).containsExactly("shut-down");
        } finally {
            server.destroyForcibly();
        }
    }

    private static void type(Process server, String commands) throws IOException {
        server.getOutputStream().write(commands.getBytes(ISO_8859_1));
        server.getOutputStream().flush();
    }

    /** With {@code outfile}, quakestat contacts none of the servers. It exits with 0 even if the master is silent. */
    private List<String> listedBy(Path quakestat) throws Exception {
        RIG.time.advanceSeconds(1);
        Path list = folder.resolve("list.txt");
        Path output = folder.resolve("quakestat.log");
        Files.deleteIfExists(list);
        Process process = new ProcessBuilder(
                        quakestat.toString(), "-nh", "-qwm,outfile", "127.0.0.1:" + master().getPort() + "," + list)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        List<String> lines = Files.exists(list) ? Files.readAllLines(list) : List.of();
        assertThat(Files.readString(output)).contains(" " + lines.size() + " servers");
        return lines;
    }
}

package dev.rejoin.lobby.adapter.gamespy.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.testkit.Programs;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListRequestV1;
import dev.rejoin.wire.gamespy.browse.ListV1;
import dev.rejoin.wire.gamespy.report.ToHost;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostsV1Test extends MasterFixture {
    private static final String STATUS = "hostname|Old|final||queryid|2.1";

    @TempDir
    Path folder;

    @Test
    void aHostIsAskedAtBothPortsAndListedWhereItAnswers() throws IOException {
        MockHost source = socket();
        MockHost queries = socket();
        source.sendV1("heartbeat|" + queries.address().getPort() + "|gamename|" + gamename);
        assertThat(source.expect(ToHost.Version1.class).pairs().get("secure").orElseThrow())
                .hasSize(6);
        queries.answerV1("player_0|Eric|frags_0|4|final||queryid|2.2", "hostname|Old|queryid|2.1");
        eventually(() -> assertThat(list("", "hostname", "player_0"))
                .containsExactly(new ListEntry(
                        queries.address(), null, true, false, Map.of("hostname", "Old", "player_0", "Eric"))));
        assertThat(servers().get(0).at("/players/0/score").asInt()).isEqualTo(4);
        RIG.time.advanceSeconds(13);
        assertThat(verdicts()).containsExactly("listed");
    }

    @Test
    void aHostStaysListedBetweenItsRareHeartbeats() throws IOException {
        MockHost host = oldHost();
        for (int i = 0; i < 6; i++) {
            RIG.time.advanceSeconds(46);
            String name = "Poll " + i;
            host.answerStatus("hostname|" + name + "|final|");
            eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo(name));
        }
    }

    @Test
    void aFarewellCountsOnlyIfTheHostIsSilentOrConfirmsIt() throws IOException {
        MockHost host = oldHost();
        String farewell = "heartbeat|0|gamename|" + gamename + "|statechanged|2";
        host.sendV1(farewell);
        host.answerV1(STATUS);
        host.expectNothing();
        RIG.time.advanceSeconds(13);
        assertThat(servers()).hasSize(1);
        host.sendV1(farewell);
        host.expect(ToHost.Version1.class);
        RIG.time.advanceSeconds(13);
        eventually(() -> assertThat(servers()).isEmpty());
        MockHost other = oldHost();
        other.sendV1(farewell);
        other.answerV1("gamemode|exiting|final|");
        eventually(() -> assertThat(servers()).isEmpty());
    }

    @Test
    void aStatusWithoutTheRightResponseListsNothing() throws IOException {
        MockHost host = socket();
        host.sendV1("heartbeat|0|gamename|" + gamename);
        host.expect(ToHost.Version1.class);
        host.sendV1(STATUS);
        host.sendV1("validate|12345678");
        host.sendV1(STATUS);
        eventually(() -> assertThat(verdicts()).containsExactly("wrong-key"));
        assertThat(servers()).isEmpty();
    }

    @Test
    void theListIsFilteredAndItsRequestMayComeInAnyPieces() throws IOException {
        MockHost wanted = host("mapname|Boston");
        host("mapname|Berlin");
        byte[] request = new ListRequestV1(
                        gamename, "unchecked", ListRequestV1.CLEAR, ListV1.COMPACT, gamename, "mapname = 'Boston'")
                .encode();
        for (int step : List.of(1, request.length)) {
            assertThat(ListV1.readCompact(ask(request, step))).contains(List.of(wanted.address()));
        }
        assertThat(ask("|gamename|x|final||queryid|1.1||list||gamename|" + gamename
                        + "|where|mapname like 'Bo%'|final|"))
                .isEqualTo("|ip|" + ip + ":" + wanted.address().getPort() + "|final|");
    }

    @Test
    void whatCannotBeServedStillEnds() throws IOException {
        host("hostname|A");
        assertThat(ask("|list||gamename|nosuchgame|final|"))
                .startsWith("|error|")
                .contains("nosuchgame")
                .endsWith("|final|");
        assertThat(ask("|list|info2|gamename|nosuchgame|final|")).isEqualTo("|final|");
        assertThat(ask("|enctype|1|final||list|cmp|gamename|" + gamename + "|final|"))
                .isEqualTo("|final|");
        assertThat(ask("|a|b|final||a|b|final|")).isEmpty();
        assertThat(ask("x".repeat(1281))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 250})
    void quakestatReadsTheList(int count) throws Exception {
        Path quakestat = Programs.require("quakestat");
        List<String> expected = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            expected.add(network + i + ":"
                    + socket(network + i, FIRST)
                            .register("hostname|A")
                            .address()
                            .getPort());
        }
        Path out = folder.resolve("servers");
        // With outfile, it asks nothing of the servers that it is told of.
        Process process = new ProcessBuilder(
                        quakestat.toString(),
                        "-gsm," + gamename + ",outfile",
                        "127.0.0.1:" + FIRST.numberOf(WellKnownPort.GAMESPY_LIST_V1) + "," + out)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readAllLines(out).stream().map(line -> line.substring(line.indexOf(' ') + 1)))
                .as(Files.readString(folder.resolve("log")))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(RIG.bean(MeterRegistry.class)
                        .counter("rejoin.gamespy.lists", "game", game.id())
                        .count())
                .isEqualTo(1);
    }

    private MockHost oldHost() throws IOException {
        MockHost host = socket();
        host.sendV1("heartbeat|" + host.address().getPort() + "|gamename|" + gamename);
        host.answerV1(STATUS);
        eventually(() -> assertThat(servers()).hasSize(1));
        return host;
    }

    private String ask(String request) throws IOException {
        return new String(ask(request.replace('|', '\\').getBytes(ISO_8859_1), request.length()), ISO_8859_1)
                .replace('\\', '|');
    }

    private byte[] ask(byte[] request, int step) throws IOException {
        Socket socket = connect(FIRST, WellKnownPort.GAMESPY_LIST_V1);
        assertThat(new String(socket.getInputStream().readNBytes(21), ISO_8859_1))
                .matches("\\\\basic\\\\\\\\secure\\\\[A-Za-z]{6}");
        for (int i = 0; i < request.length; i += step) {
            socket.getOutputStream().write(request, i, step);
        }
        return socket.getInputStream().readAllBytes();
    }
}

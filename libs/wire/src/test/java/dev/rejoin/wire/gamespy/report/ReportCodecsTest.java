package dev.rejoin.wire.gamespy.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.Captures;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCodecsTest {
    private static final int INSTANCE = 0x4478723d;

    @ParameterizedTest
    @CsvSource({
        "HA6zkS,gSNnzx001BCCCEA62E61,EfiYZJSJqveq7BFKH/c5wXQ7wp4A",
        "AdLWaZ,PebRwN,uOTLVM6B",
        "G2k8cF,axLlXUb,KzWU596QFgAA"
    })
    void answersChallengesAsTheSdkDoes(String key, String challenge, String response) {
        assertThat(ChallengeResponse.of(key, challenge)).isEqualTo(response);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "availability",
                "qr2_first_heartbeat",
                "qr2_challenge_response",
                "qr2_keepalive",
                "qr2_message_ack"
            })
    void writesWhatTheSdkWrote(String name) {
        assertThat(FromHost.decode(Captures.of(name)).orElseThrow().encode()).isEqualTo(Captures.of(name));
    }

    @Test
    void readsTheSdksHeartbeats() {
        assertThat(report(Captures.of("qr2_first_heartbeat")).flat().toMap())
                .containsEntry("hostname", "GameSpy QR2 Sample")
                .containsEntry("player_0", "Joe Player")
                .containsEntry("score_1", "9")
                .containsKeys("player_8", "team_t1");
        assertThat(report(Captures.of("qr2_exit_heartbeat")).keys().get("statechanged"))
                .contains("2");
        assertThat(FromHost.decode(Captures.of("qr2_message_ack"))).contains(new FromHost.Ack(INSTANCE, 1));
    }

    @Test
    void keepsWhatIsWholeOfAHeartbeatThatWasCutAnywhere() {
        byte[] whole = Captures.of("qr2_first_heartbeat");
        for (int length = 5; length < whole.length; length++) {
            List<BackslashPairs.Pair> kept =
                    report(Arrays.copyOf(whole, length)).flat().list();
            assertThat(kept).isEqualTo(report(whole).flat().list().subList(0, kept.size()));
        }
    }

    @Test
    void aChallengeCarriesTheAddressAndEndsInANul() {
        assertThat(new String(
                        ToHost.Challenge.of(
                                        INSTANCE, "gSNnzx", new InetSocketAddress(ByteReader.ipOf(0x1bcccea6), 0x2e61))
                                .encode(),
                        ISO_8859_1))
                .isEqualTo("\u00fe\u00fd\u0001Dxr=gSNnzx001BCCCEA62E61\0");
        assertThat(new ToHost.Availability(2).encode()).asHexString().isEqualTo("FEFD0900000002");
        assertThat(new ToHost.Failure(1, 0, "x".repeat(999)).encode()).hasSize(255);
    }

    @Property(seed = "2", tries = 500)
    void whateverIsReadCanBeWrittenAndReadAgain(@ForAll @IntRange(max = 10) int type, @ForAll byte[] body) {
        byte[] bytes = new ByteWriter().u8(type).bytes(body).toBytes();
        FromHost.decode(bytes)
                .ifPresent(
                        message -> assertThat(FromHost.decode(message.encode())).contains(message));
        ToHost.decode(new ByteWriter().u16(0xfefd).bytes(bytes).toBytes())
                .ifPresent(
                        message -> assertThat(ToHost.decode(message.encode())).contains(message));
    }

    private static HostReport report(byte[] bytes) {
        return ((FromHost.Heartbeat) FromHost.decode(bytes).orElseThrow()).report();
    }
}

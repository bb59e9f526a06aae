package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.json;
import static dev.rejoin.client.MockRejoin.lostReply;
import static dev.rejoin.client.MockRejoin.problem;
import static dev.rejoin.client.MockRejoin.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.rejoin.wire.heartbeat.HeartbeatCodec;
import dev.rejoin.wire.heartbeat.HeartbeatPacket;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FragsTest extends ClientFixture {
    private static final String ID = "0123456789abcdef0123456789abcdef";
    private static final String FIRST = "PATCH /v1/servers/" + ID;
    private static final String SECOND = "PATCH /v1/servers/s2";

    private HostedServer hosted;

    @BeforeEach
    void host() throws Exception {
        logIn("a");
        rejoin.script(
                "POST /v1/servers",
                reply(201, Samples.server(ID).replaceFirst("\\{", "{'heartbeatKey':'k',")),
                reply(201, Samples.server("s2")));
        rejoin.script(FIRST, reply(200, Samples.server(ID)));
        rejoin.script(SECOND, reply(200, Samples.server("s2")));
        hosted = client.servers().host(new ServerSettings("Ramp", 5150, 8));
    }

    @Test
    void unacknowledgedFragsGoAgainUnchangedEvenToANewListing() {
        rejoin.script(FIRST, reply(200, Samples.server(ID)), lostReply(), problem(404, "not-found"));
        hosted.frag(1, 2);
        hosted.update(new ServerSettings());
        hosted.frag(2, 1);

        clock.advance(Duration.ofMinutes(1));

        await().until(() -> rejoin.received(SECOND).size() == 2);
        JsonNode first = rejoin.received(FIRST).get(1).json();
        JsonNode later = rejoin.received(SECOND).get(1).json();
        assertThat(first.get("frags")).isEqualTo(json("[{'killer':1,'victim':2}]"));
        assertThat(rejoin.received(SECOND).get(0).json()).isEqualTo(first);
        assertThat(later.get("frags")).isEqualTo(json("[{'killer':2,'victim':1}]"));
        assertThat(later.get("sequence").asLong())
                .isGreaterThan(first.get("sequence").asLong());
    }

    @Test
    void closingSendsTheLastFrags() {
        rejoin.script("DELETE /v1/servers/" + ID, MockRejoin.noContent());
        IntStream.range(0, 250).forEach(n -> hosted.frag(1, 2));

        hosted.close();

        assertThat(rejoin.received(FIRST))
                .extracting(request -> request.json().get("frags").size())
                .containsExactly(200, 50);
    }

    @Test
    void aPacketIsSignedAndTheNextRequestRepeatsItsChangesButNotItsFrags() throws IOException {
        try (DatagramSocket master = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            rejoin.script("GET /v1/game", reply(200, "{'ports':{'heartbeats':" + master.getLocalPort() + "}}"));
            hosted.frag(7, 8);
            hosted.updateOverUdp(
                    new ServerSettings().map("dm4").rule("old", null).players(List.of(Server.Seat.of(7, "Tony", 3L))));
            DatagramPacket datagram = new DatagramPacket(new byte[1200], 1200);
            master.setSoTimeout(10_000);
            master.receive(datagram);
            byte[] bytes = Arrays.copyOf(datagram.getData(), datagram.getLength());

            assertThat(HeartbeatCodec.isSignedWith(bytes, "k")).isTrue();
            HeartbeatPacket packet = HeartbeatCodec.decode(bytes).orElseThrow();
            assertThat(packet)
                    .isEqualTo(new HeartbeatPacket(
                            ID,
                            packet.sequence(),
                            "dm4",
                            Map.of("old", ""),
                            List.of(new HeartbeatPacket.Player(7, 3, "Tony")),
                            List.of(new HeartbeatPacket.Frag(7, 8))));
        }
        hosted.update(new ServerSettings().map("dm6"));

        assertThat(rejoin.received(FIRST))
                .extracting(MockRejoin.Request::json)
                .containsExactly(
                        json("{'map':'dm4','rules':{'old':null},'players':[{'id':7,'name':'Tony','score':3}]}"),
                        json("{'map':'dm6'}"));
        assertThatIllegalArgumentException().isThrownBy(() -> hosted.updateOverUdp(new ServerSettings().name("New")));
    }
}

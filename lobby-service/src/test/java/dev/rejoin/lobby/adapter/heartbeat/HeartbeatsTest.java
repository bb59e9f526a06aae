package dev.rejoin.lobby.adapter.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.LobbyFixture;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.heartbeat.HeartbeatCodec;
import dev.rejoin.wire.heartbeat.HeartbeatPacket;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HeartbeatsTest extends LobbyFixture {
    private final Game ranked =
            RIG.add(TestGames.withBody("name: F\nrating: {scheme: frags, ranks: [{name: Private, from: 0}]}"));
    private final Player owner = RIG.logIn(ranked, "Owner");
    private final Player guest = RIG.logIn(ranked, "Guest");
    private final Http keyed = owner.http().with(InternalHeaders.REQUEST_KEY, Ids.random());
    private final JsonNode listed =
            register(keyed, "'rules': {'old': '1'}, 'dedicated': true").expect(201);
    private final String id = listed.get("id").asString();
    private final String key = listed.get("heartbeatKey").asString();

    @AfterEach
    void bringMatchServiceBack() {
        RIG.match.setDown(false);
    }

    @Test
    void onlyATrustedHostsFragsArePassedOnWithThoseItAdmitted() {
        frag(id, 1).expect(200);
        assertThat(RIG.match.reports(ranked)).isEmpty();

        trust();
        answer(owner, join(guest, id), true).expect(204);
        frag(id, 2).expect(200);

        assertThat(RIG.match.reports(ranked))
                .allSatisfy(report -> assertThat(report.admitted()).containsExactly(owner.id(), guest.id()))
                .extracting(MatchApi.FragReport::frags)
                .containsExactly(List.of(), List.of(new MatchApi.Frag(guest.id(), owner.id())));
    }

    @Test
    void aRepeatIsRecognisableAfterTheServerIsRegisteredAgain() {
        trust();
        frag(id, 1).expect(200);
        owner.http().delete("/v1/servers/" + id).expect(204);
        String again = host(owner, "");
        frag(again, 1).expect(200);
        frag(again, 2).expect(200);
        frag(host(owner, "'port': 1"), 3).expect(200);

        List<MatchApi.FragReport> reports = RIG.match.reports(ranked);
        assertThat(reports.get(1)).isEqualTo(reports.get(0));
        assertThat(reports.get(2).heartbeat()).isNotEqualTo(reports.get(0).heartbeat());
        assertThat(reports.get(3).server()).isNotEqualTo(reports.get(0).server());
    }

    @Test
    void whileMatchServiceIsDownFragsAreRefusedOrHeldAndTheServerStaysListed() throws IOException {
        trust();
        RIG.match.setDown(true);
        for (int minute = 0; minute < 4; minute++) {
            RIG.time.advanceSeconds(60);
            frag(id, 1).expectProblem(503, "unavailable", "same 'sequence'");
        }
        send(0, packet(2, "dm2", key));
        awaitMap("dm2");
        assertThat(RIG.match.reports(ranked)).isEmpty();

        whileDown(() -> RIG.match.setDown(false));

        eventually(() -> {
            RIG.time.advanceSeconds(2);
            assertThat(RIG.match.reports(ranked)).hasSize(1);
        });
    }

    @Test
    void aPacketChangesTheServerKeepsItsSessionAliveAndIsNotAnswered() throws IOException {
        RIG.time.advanceSeconds(60);
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            send(socket, 0, packet(1, "dm4", key));
            JsonNode server = awaitMap("dm4");

            assertThat(server.get("rules")).isEqualTo(tree("{'new': '2'}"));
            assertThat(server.get("players"))
                    .isEqualTo(tree(
                            "[{'id': %d, 'name': 'Owner', 'score': -1, 'spectator': false}, {'id': null, 'name': 'Bot', 'score': null, 'spectator': false}]",
                            owner.id()));
            assertThat(server.get("address").asString())
                    .as("not the packet's source")
                    .isEqualTo("192.0.2.1:5150");
            assertThat(server.toString()).doesNotContain(key);
            eventually(() -> assertThat(RIG.bean(LiveSessions.class)
                            .table()
                            .entry(ranked, owner.session().id())
                            .join()
                            .orElseThrow()
                            .deadline())
                    .isAfterOrEqualTo(RIG.time.instant().plusSeconds(90)));
            socket.setSoTimeout(50);
            assertThatThrownBy(() -> socket.receive(new DatagramPacket(new byte[1], 1)))
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aPacketCountsOnceOnAnyReplicaAndOnlyWithItsKey() throws IOException {
        trust();
        double before = dropped();
        for (int n = 0; n < 6; n++) {
            send(n % 2, packet(5, "dm4", key));
        }
        awaitMap("dm4");
        send(1, packet(4, "older", key));
        send(0, packet(9, "forged", Ids.random()));
        send(0, packet(6, "bad\n", key));
        send(1, new byte[100]);
        eventually(() -> assertThat(dropped()).isEqualTo(before + 9));
        send(0, packet(6, "spent", key));
        eventually(() -> assertThat(dropped()).isEqualTo(before + 10));

        awaitMap("dm4");
        eventually(() -> assertThat(RIG.match.reports(ranked)).hasSize(1));
        send(1, packet(7, "dm6", key));
        awaitMap("dm6");
    }

    @Test
    void aServerThatComesBackUnderItsIdHasANewKey() {
        assertThat(register(viaSecond(keyed), "")
                        .expect(201)
                        .get("heartbeatKey")
                        .asString())
                .isEqualTo(key);
        owner.http().delete("/v1/servers/" + id).expect(204);

        JsonNode again = register(keyed, "").expect(201);

        assertThat(again.get("id").asString()).isEqualTo(id);
        assertThat(again.get("heartbeatKey").asString()).isNotEqualTo(key);
    }

    @Test
    void aPromotionAdmitsAtOnce() {
        String elite = host(owner, "'minRank': 1");
        ask(guest, elite, "{}").expectProblem(403, "rank-not-allowed");

        RIG.match.rate(ranked, guest.id(), new Rating(300, 1));

        ask(guest, elite, "{}").expect(202);
    }

    private void trust() {
        RIG.bean(OnlinePlayers.class)
                .table()
                .update(
                        ranked,
                        Integer.toString(owner.id()),
                        player -> new OnlinePlayer(
                                new ProfileSummary(
                                        owner.id(),
                                        owner.name(),
                                        Map.of(),
                                        Map.of("trusted", "true"),
                                        RIG.time.instant()),
                                player.accountId(),
                                player.blockedBy(),
                                player.sessions()));
    }

    private Reply frag(String server, int sequence) {
        return beat(
                owner,
                server,
                "{'sequence': %d, 'frags': [{'killer': %d, 'victim': %d}]}",
                sequence,
                guest.id(),
                owner.id());
    }

    private byte[] packet(long sequence, String map, String signedWith) {
        return HeartbeatCodec.encode(
                new HeartbeatPacket(
                        id,
                        sequence,
                        map,
                        Map.of("old", "", "new", "2"),
                        List.of(
                                new HeartbeatPacket.Player(owner.id(), -1, "Owner"),
                                new HeartbeatPacket.Player(0, HeartbeatPacket.Player.NO_SCORE, "Bot")),
                        List.of(new HeartbeatPacket.Frag(guest.id(), owner.id()))),
                signedWith);
    }

    private JsonNode awaitMap(String map) {
        eventually(() -> assertThat(RIG.visitor(ranked)
                        .get("/v1/servers/" + id)
                        .expect(200)
                        .get("map")
                        .asString(""))
                .isEqualTo(map));
        return RIG.visitor(ranked).get("/v1/servers/" + id).json();
    }

    private void send(int replica, byte[] bytes) throws IOException {
        try (DatagramSocket socket = new DatagramSocket()) {
            send(socket, replica, bytes);
        }
    }

    private void send(DatagramSocket socket, int replica, byte[] bytes) throws IOException {
        await().pollDelay(Duration.ZERO)
                .until(() -> onEachReplica(ServerList.class)
                        .get(replica)
                        .peek(ranked, id)
                        .isPresent());
        socket.send(new DatagramPacket(
                bytes,
                bytes.length,
                InetAddress.getLoopbackAddress(),
                onEachReplica(SocketListeners.class).get(replica).numberOf(WellKnownPort.HEARTBEATS)));
    }

    private static double dropped() {
        return onEachReplica(MeterRegistry.class).stream()
                .flatMap(meters -> meters.find("rejoin.dropped").tag("port", "heartbeats").counters().stream())
                .mapToDouble(counter -> counter.count())
                .sum();
    }
}

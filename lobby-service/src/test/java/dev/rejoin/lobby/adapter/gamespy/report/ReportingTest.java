package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReportingTest extends MasterFixture {
    @Test
    void availabilityFollowsTheSwitch() throws IOException {
        MockHost player = socket();
        assertThat(player.availability(gamename.toUpperCase(Locale.ROOT))).isZero();
        LiveTable<Availability> table = Availability.table(RIG.bean(LiveTables.class));
        table.put(game, Availability.KEY, new Availability(Availability.State.MAINTENANCE, null, null));
        assertThat(player.availability(gamename)).isEqualTo(2);
        table.put(game, Availability.KEY, new Availability(Availability.State.RETIRED, null, null));
        assertThat(player.availability(gamename)).isEqualTo(1);
        assertThat(player.availability("nosuchgame")).isEqualTo(1);
    }

    @Test
    void aHostShowsOverHttpWithoutItsPrivateKeys() throws IOException {
        ServiceRig.Player ann = RIG.logIn(game, "Ann");
        ann.http().put("/v1/rooms/europe/members/me").expect(204);
        MockHost host = socket();
        host.register(new HostReport(
                host.keys(
                        "localip0|192.168.0.7|LocalIP1|10.0.0.7|localport|6500|publicip|99887766|dedicated|1|hostname|Ramp|mapname|Boston|groupid|3|maxplayers|8|numplayers|5|hostname|later"),
                new HostReport.Table(List.of("player_", "score_"), List.of(List.of("Eric", "-3"), List.of("", "x"))),
                HostReport.Table.EMPTY));
        JsonNode server = servers().get(0);
        assertThat(Stream.of(
                                "/protocol",
                                "/name",
                                "/map",
                                "/room",
                                "/address",
                                "/rules/numplayers",
                                "/players/0/name",
                                "/players/0/score",
                                "/players/1/name")
                        .map(field -> server.at(field).asString()))
                .containsExactly(
                        "gamespy",
                        "Ramp",
                        "Boston",
                        "europe",
                        ip + ":" + host.address().getPort(),
                        "5",
                        "Eric",
                        "-3",
                        "unnamed");
        assertThat(server.toString() + RIG.awaitEvent(ann, "server.updated"))
                .doesNotContain("192.168", "10.0.0.7", "localport", "publicip");
        for (String key : List.of("localip0", "localip1", "rules.localport", "publicip")) {
            assertThat(visitor.get("/v1/servers?filter=" + key).items()).isEmpty();
        }
        assertThat(verdicts()).containsExactly("listed");
    }

    @Test
    void aRepeatedHeartbeatGetsTheSameChallengeAndListsNothing() throws IOException {
        MockHost host = socket();
        host.beat("statechanged|3");
        ToHost.Challenge challenge = host.expect(ToHost.Challenge.class);
        assertThat(challenge.text())
                .matches("[A-Za-z]{6}007F[0-9A-F]{6}%04X"
                        .formatted(host.address().getPort()));
        host.beat("statechanged|3");
        assertThat(host.expect(ToHost.Challenge.class)).isEqualTo(challenge);
        RIG.time.advanceSeconds(13);
        assertThat(servers()).isEmpty();
        assertThat(verdicts()).containsExactly("no-answer");
    }

    @Test
    void aHostIsToldOfAWrongKeyOrAnUnknownGamename() throws IOException {
        MockHost host = socket();
        host.beat("hostname|A");
        host.answer("wrong!");
        assertThat(host.expect(ToHost.Failure.class).text()).contains("key");
        assertThat(verdicts()).containsExactly("wrong-key");
        host.beat("gamename|nosuchgame");
        assertThat(host.expect(ToHost.Failure.class).text()).contains("gamename");
        assertThat(servers()).isEmpty();
    }

    @Test
    void anAddressListsOnlySoManyServers() throws IOException {
        for (int i = 0; i < SERVERS_PER_ADDRESS; i++) {
            host("hostname|" + i);
        }
        MockHost extra = socket();
        extra.beat("hostname|extra");
        extra.answer(KEY);
        assertThat(extra.expect(ToHost.Failure.class).text()).contains("/v1/diagnosis");
        assertThat(servers()).hasSize(SERVERS_PER_ADDRESS);
        assertThat(verdicts()).containsOnlyOnce("full");
    }

    @Test
    void aHostThatAnAdminDelistedStaysOffAndIsTold() throws IOException {
        MockHost host = host("hostname|A");
        RIG.admin()
                .delete("/actuator/servers/" + game.id() + "/"
                        + servers().get(0).get("id").asString())
                .expect(204);
        host.beat("hostname|A");
        host.expect(ToHost.Failure.class);
        assertThat(verdicts()).containsExactly("delisted");
        assertThat(servers()).isEmpty();
    }

    @Test
    void heartbeatsKeepAHostListedAndKeepalivesDoNot() throws IOException {
        MockHost host = host("hostname|A");
        RIG.time.advanceSeconds(120);
        host.beat("statechanged|1|hostname|B");
        eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo("B"));
        RIG.time.advanceSeconds(120);
        assertThat(servers()).hasSize(1);
        host.send(new FromHost.Keepalive(MockHost.INSTANCE));
        host.expectNothing();
        RIG.time.advanceSeconds(70);
        assertThat(servers()).isEmpty();
    }

    @Test
    void aReplicaThatKnowsNothingOfAHostListsItAtItsNextHeartbeat() throws IOException {
        MockHost host = host("hostname|A");
        RIG.bean(ServerList.class).remove(game, servers().get(0).get("id").asString());
        host.master = at(SECOND, WellKnownPort.GAMESPY_REPORTING);
        host.register(HostReport.of(host.keys("hostname|A")));
        eventually(() -> assertThat(servers()).hasSize(1));
    }

    @Test
    void onlyTheHostItselfChangesOrClosesItsServer() throws IOException {
        MockHost host = host("hostname|A");
        host.send(new FromHost.Heartbeat(1, HostReport.of(host.keys("statechanged|2"))));
        host.send(new FromHost.Heartbeat(1, HostReport.of(host.keys("hostname|Forged"))));
        host.expect(ToHost.Challenge.class);
        RIG.time.advanceSeconds(13);
        assertThat(names(list("", "hostname"))).containsExactly("A");
        assertThat(verdicts()).containsExactly("listed");
        host.beat("statechanged|2");
        eventually(() -> assertThat(verdicts()).containsExactly("shut-down"));
        assertThat(servers()).isEmpty();
    }

    @Test
    void aFarewellCountsOnAnyReplica() throws IOException {
        MockHost host = host("hostname|A");
        host.master = at(SECOND, WellKnownPort.GAMESPY_REPORTING);
        host.beat("statechanged|2");
        eventually(() -> assertThat(servers()).isEmpty());
    }

    @Test
    void aRestartedGameTakesOverItsAddress() throws IOException {
        MockHost host = host("hostname|A");
        host.send(new FromHost.Heartbeat(2, HostReport.of(host.keys("statechanged|3|hostname|B"))));
        host.answer(KEY);
        assertThat(host.expect(ToHost.Registered.class).instance()).isEqualTo(2);
        assertThat(names(list("", "hostname"))).containsExactly("B");
    }

    @Test
    void answersToAnUnprovenAddressRunOut() throws IOException {
        MockHost host = socket();
        double before = dropped(WellKnownPort.GAMESPY_REPORTING, "rate-limited");
        for (int i = 0; i < 585; i++) {
            host.beat("hostname|A");
            host.expect(ToHost.Challenge.class);
        }
        host.beat("hostname|A");
        eventually(() -> assertThat(dropped(WellKnownPort.GAMESPY_REPORTING, "rate-limited"))
                .isEqualTo(before + 1));
    }

    @Test
    void junkIsCountedAndNotAnswered() throws IOException {
        MockHost host = socket();
        double before = dropped(WellKnownPort.GAMESPY_REPORTING, "junk");
        for (byte[] junk : List.of(new byte[] {3}, new byte[] {9, 0, 0, 0, 0, 'a'}, new byte[] {99, 0, 0, 0, 0})) {
            host.send(junk);
        }
        host.expectNothing();
        assertThat(dropped(WellKnownPort.GAMESPY_REPORTING, "junk")).isEqualTo(before + 3);
    }
}

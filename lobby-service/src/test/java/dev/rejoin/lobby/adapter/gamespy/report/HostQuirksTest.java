package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.state.GuestCount;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the hosts of retail titles do. */
class HostQuirksTest extends MasterFixture {
    private static final String STATUS = "hostname|Old|final||queryid|2.1";

    private final String title = game.id() + "_old";

    @Test
    void anUplinkSocketValidatesAndOnlyTheQueryPortHasAStatus() throws IOException {
        MockHost uplink = socket();
        MockHost queries = socket();
        uplink.sendV1("heartbeat|" + queries.address().getPort() + "|gamename|" + gamename);
        uplink.validate(KEY);
        queries.expect(ToHost.Version1.class);
        queries.answerStatus(
                "hostname|Deck|dedicated|True|hostport|7777|numplayers|3|maxplayers|16|queryid|5.1|final|");

        eventually(() -> assertThat(servers()).hasSize(1));
        assertThat(fields(servers().get(0), "address", "queryAddress", "queryProtocol", "playerCount"))
                .containsExactly(ip + ":7777", ip + ":" + queries.address().getPort(), "qr1", "3");
        assertThat(list("")).extracting(ListEntry::address).containsExactly(queries.address());
        RIG.time.advanceSeconds(13);
        assertThat(verdicts()).containsExactly("listed");
    }

    @Test
    void aServerThatAnswersAtBothPortsIsListedOnceAndItsNeighbourToo() throws IOException {
        MockHost first = listed(socket());
        for (String status : List.of(STATUS, "hostname|Neighbour|final|")) {
            MockHost source = socket();
            source.sendV1("heartbeat|" + first.address().getPort() + "|gamename|" + gamename);
            first.answerV1(STATUS);
            source.expect(ToHost.Version1.class);
            source.answerStatus(status);
            source.expectNothing();
        }
        eventually(() -> assertThat(servers())
                .extracting(server -> server.get("name").asString())
                .containsExactlyInAnyOrder("Old", "Neighbour"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"|statechanged|", "|statechanged", "|statechanged|2\0"})
    void aHostIsGoneSecondsAfterItsFarewellAndBackIfItWasOnlyLoading(String farewell) throws IOException {
        MockHost host = listed(socket());
        host.sendRaw("|heartbeat|" + host.address().getPort() + "|gamename|" + gamename + farewell, host.master);
        host.expect(ToHost.Version1.class);
        RIG.time.advanceSeconds(12);
        eventually(() -> assertThat(verdicts()).containsExactly("shut-down"));
        assertThat(servers()).isEmpty();

        host.skipRequests();
        host.sendV1(STATUS);
        eventually(() -> assertThat(servers()).hasSize(1));
    }

    @Test
    void oneLostDatagramDoesNotMakeANewMapAFarewell() throws IOException {
        MockHost host = listed(socket());
        host.sendV1("heartbeat|0|gamename|" + gamename + "|statechanged|");
        host.expect(ToHost.Version1.class);
        RIG.time.advanceSeconds(5);
        host.answerV1("hostname|New map|final|");
        eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo("New map"));
        RIG.time.advanceSeconds(13);
        assertThat(servers()).hasSize(1);
    }

    @Test
    void aFarewellOfVersion1CountsOnAnyReplicaButNotAgainstAQr2Host() throws IOException {
        MockHost old = listed(socket());
        old.master = at(SECOND, WellKnownPort.GAMESPY_REPORTING);
        for (MockHost host : List.of(old, host("hostname|New"))) {
            host.sendV1("heartbeat|0|gamename|" + gamename + "|statechanged|");
            host.expect(ToHost.Version1.class);
        }
        RIG.time.advanceSeconds(13);
        eventually(() -> assertThat(names(list("", "hostname"))).containsExactly("New"));
    }

    @Test
    void portZeroStandsForTheTitlesQueryPort() throws IOException {
        MockHost queries = socket();
        Game old = gameWith("queryPort: " + queries.address().getPort());
        socket().sendV1("heartbeat|0|gamename|" + title.replace("_old", " Old"));
        queries.answerV1(STATUS);
        eventually(() -> assertThat(serversOf(old)).hasSize(1));
    }

    @Test
    void anyOfATitlesKeysPassesInBothVersions() throws IOException {
        Game old = gameWith("");
        MockHost first = socket();
        first.sendV1("heartbeat|0|gamename|" + title);
        first.validate("Second7");
        first.answerStatus(STATUS);
        MockHost second = socket();
        second.beat("gamename|" + title);
        ToHost.Challenge challenge = second.expect(ToHost.Challenge.class);
        byte[] response =
                new FromHost.Response(challenge.instance(), ChallengeResponse.of("Second7", challenge.text())).encode();
        second.send(Arrays.copyOf(response, response.length - 1));
        eventually(() -> assertThat(serversOf(old))
                .extracting(server -> server.get("queryProtocol").asString())
                .containsExactlyInAnyOrder("qr1", "qr2"));
    }

    @Test
    void aHostThatCannotValidateProvesItsAddressByAnsweringEachPortThatAsks() throws IOException {
        Game old = gameWith("validates: false");
        MockHost host = socket();
        host.sendV1("heartbeat|0|gamename|" + title);
        Set<InetSocketAddress> askers = new HashSet<>();
        InetSocketAddress asker;
        do {
            assertThat(serversOf(old)).isEmpty();
            asker = host.askedFrom();
            askers.add(asker);
            host.sendRaw("|gamename|other|hostname|Karnak", asker);
            host.sendRaw("|player_3|Sam|final||queryid|333.1", asker);
        } while (!asker.equals(host.master));

        assertThat(askers).hasSize(6);
        eventually(() -> assertThat(serversOf(old)).hasSize(1));
        assertThat(fields(serversOf(old).get(0), "name", "players/0/name")).containsExactly("Karnak", "Sam");
    }

    @Test
    void aStatusAtAPortThatDidNotAskProvesNothing() throws IOException {
        Game old = gameWith("validates: false");
        List<InetSocketAddress> learnt = new ArrayList<>();
        MockHost scout = socket();
        scout.sendV1("heartbeat|0|gamename|" + title);
        learnt.add(scout.askedFrom());
        scout.sendRaw("|" + STATUS, learnt.get(0));
        learnt.add(scout.askedFrom());

        MockHost blind = socket();
        double before = dropped(WellKnownPort.GAMESPY_REPORTING, "forged");
        blind.sendV1("heartbeat|0|gamename|" + title);
        InetSocketAddress asker = blind.askedFrom();
        blind.sendV1(STATUS);
        learnt.remove(asker);
        blind.sendRaw("|" + STATUS, learnt.get(0));
        eventually(() ->
                assertThat(dropped(WellKnownPort.GAMESPY_REPORTING, "forged")).isEqualTo(before + 1));
        blind.sendRaw("|" + STATUS, asker);
        RIG.time.advanceSeconds(13);

        blind.expectNothing();
        assertThat(serversOf(old)).isEmpty();
    }

    @Test
    void aHostThatValidatesIsNotMovedToAGameWhoseHostsDoNot() throws IOException {
        gameWith("validates: false");
        MockHost host = listed(socket());
        host.sendV1("heartbeat|0|gamename|" + title + "|statechanged|");
        host.expectNothing();
        RIG.time.advanceSeconds(13);
        assertThat(servers()).hasSize(1);
    }

    @Test
    void aHostMovesBetweenGamesThatDoNotValidateOnlyIfItsStatusAgrees() throws IOException {
        Game old = gameWith("validates: false");
        Game other = gameWith(title + "2", "validates: false");
        MockHost host = socket();
        reportUnvalidated(host, title, "gamename|" + title + "|hostname|First");
        eventually(() -> assertThat(serversOf(old)).hasSize(1));

        reportUnvalidated(host, title + "2", "gamename|" + title + "|hostname|Still here");
        eventually(() -> assertThat(serversOf(old))
                .extracting(server -> server.get("name").asString())
                .containsExactly("Still here"));
        assertThat(serversOf(other)).isEmpty();

        reportUnvalidated(host, title + "2", "gamename|" + title + "2|hostname|Moved");
        eventually(() -> assertThat(serversOf(other)).hasSize(1));
        eventually(() -> assertThat(serversOf(old)).isEmpty());
    }

    @Test
    void heartbeatsForAnotherGameDoNotHoldUpAHostsPoll() throws IOException {
        gameWith("");
        MockHost host = listed(socket());
        RIG.time.advanceSeconds(44);
        host.sendV1("heartbeat|0|gamename|" + title);
        host.expect(ToHost.Version1.class);
        RIG.time.advanceSeconds(4);
        String asked;
        do {
            asked = host.expect(ToHost.Version1.class).pairs().command();
        } while (!asked.equals("status"));
        host.sendV1("hostname|Polled|final|");
        eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo("Polled"));
    }

    @Test
    void aHostMayBeSparedAllMessagesButRequestsToNegotiate() throws IOException {
        Game old = gameWith("onlyNatnegMessages: true");
        MockHost host = socket().register(HostReport.of(MockHost.pairs("natneg|1|gamename|" + title)));
        eventually(() -> assertThat(serversOf(old)).hasSize(1));
        Browsing joiner = browse(FIRST, FromBrowser.Query.of(title, "", List.of(), FromBrowser.Query.NO_LIST));
        String request = ToHost.Message.natRequest(7);
        for (String payload : List.of("ten bytes!", request + "more", request)) {
            joiner.send(new FromBrowser.Send(host.address(), payload));
        }
        assertThat(host.expect(ToHost.Message.class).payload()).isEqualTo(request);
    }

    @Test
    void aStatusMayComeAPlayerAtATimeBackwardsAndWithStrayBackslashes() throws IOException {
        MockHost host = socket();
        host.sendV1("heartbeat|0|gamename|" + gamename);
        host.answerV1("final||queryid|1.2");
        host.sendRaw("|player_30|Back|slash|queryid|2.32||final|", host.master);
        for (int i = 29; i >= 0; i--) {
            host.sendV1("player_" + i + "|P" + i + "|queryid|2." + (i + 2));
        }
        host.sendV1("hostname|Crowded|queryid|2.1");
        eventually(() -> assertThat(servers()).hasSize(1));
        assertThat(fields(servers().get(0), "name", "playerCount", "players/30/name"))
                .containsExactly("Crowded", "31", "Back");
    }

    @Test
    void peopleOnServersCountAsOnlineUntilTheyLeave() throws IOException {
        RIG.logIn(game, "Ann");
        MockHost host = host("numplayers|2|numobservers|3|maxplayers|4|player_0|ann|player_1|Eric");
        host("numplayers|4|maxplayers|4");
        assertThat(visitor.get("/v1/servers?filter=players%3CmaxPlayers").items())
                .singleElement()
                .satisfies(server -> assertThat(fields(server, "playerCount", "spectatorCount"))
                        .containsExactly("2", "3"));
        awaitOnSecond(2);
        RIG.time.advanceSeconds(1);
        assertThat(guests()).isEqualTo(8);

        host.beat("statechanged|2");
        awaitOnSecond(1);
        eventually(() -> assertThat(servers()).hasSize(1));
        RIG.time.advanceSeconds(1);
        assertThat(guests()).isEqualTo(4);
    }

    private int guests() {
        return GuestCount.table(RIG.bean(LiveTables.class))
                .get(game, GuestCount.KEY)
                .orElseThrow()
                .people();
    }

    private static void reportUnvalidated(MockHost host, String claimed, String status) throws IOException {
        host.sendV1("heartbeat|0|gamename|" + claimed);
        InetSocketAddress asker;
        do {
            asker = host.askedFrom();
            host.sendRaw("|" + status + "|final|", asker);
        } while (!asker.equals(host.master));
    }

    private Game gameWith(String quirks) {
        return gameWith(title, quirks);
    }

    private static Game gameWith(String name, String quirks) {
        return RIG.add(TestGames.withBody("""
                name: Old
                gamespy:
                  titles: [{gamename: %s, key: %s, otherKeys: [Second7]}]
                  hosts: {%s}
                """.formatted(name, KEY, quirks)));
    }

    private MockHost listed(MockHost host) throws IOException {
        host.sendV1("heartbeat|" + host.address().getPort() + "|gamename|" + gamename);
        host.answerV1(STATUS);
        eventually(() -> assertThat(verdicts()).containsExactly("listed"));
        return host;
    }

    private static List<JsonNode> serversOf(Game game) {
        return RIG.visitor(game).get("/v1/servers").items();
    }

    private static List<String> fields(JsonNode server, String... paths) {
        return Arrays.stream(paths)
                .map(path -> server.at("/" + path).asString())
                .toList();
    }
}

package dev.rejoin.lobby.adapter.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListRequestV1;
import dev.rejoin.wire.gamespy.report.HostReport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserQuirksTest extends MasterFixture {
    private static final String LONG = "m".repeat(60);
    private static final String LIMITS = """
            {maxLengths: {MapName: 31, hostname: 15, player_: 15}, backslashCodes: [c1], roomNameLength: 32,
             ranges: {numplayers: [0, 8], skilllevel: [0, 4], rating_: [0, 3500]}}""";

    private final String title = gamename + "h";

    @Test
    void aHostsValuesAreLimitedInListsPushesAndDetails() throws IOException {
        serve(LIMITS);
        Browsing early = browse(FIRST, queryOfTitle(FromBrowser.Query.PUSH, "mapname", "numplayers"));
        MockHost host = hostOfTitle(
                ip,
                MockHost.pairs("MAPNAME|" + LONG + "|numplayers| +99999999999x|skilllevel|-1|gametype|" + LONG
                                + "|player_0|" + LONG + "|rating_0|9999|rating_1|high|rating_2|210")
                        .with("hostname", "\\c1A\\mB\\\\6789\\c1"));

        Map<String, String> basic = Map.of("mapname", "m".repeat(31), "numplayers", "8");
        assertThat(early.nextUpdate().keys()).isEqualTo(basic);
        assertThat(entries(0, "mapname", "numplayers").get(0).keys()).isEqualTo(basic);
        early.send(new FromBrowser.Details(host.address()));
        assertThat(early.nextUpdate().keys())
                .containsAllEntriesOf(Map.of(
                        "MAPNAME", "m".repeat(31),
                        "hostname", "\\c1A/mB//6789/c",
                        "gametype", LONG,
                        "skilllevel", "0",
                        "player_0", "m".repeat(15),
                        "rating_0", "3500",
                        "rating_1", "",
                        "rating_2", "210"));

        Socket old = connect(FIRST, WellKnownPort.GAMESPY_LIST_V1);
        old.getOutputStream().write(new ListRequestV1(title, "", ListRequestV1.CLEAR, "info2", title, "").encode());
        assertThat(new String(old.getInputStream().readAllBytes(), ISO_8859_1)).contains("\\" + "m".repeat(31) + "\\");
    }

    @Test
    void soAreThoseOfAnHttpServerAndARoomsName() throws IOException {
        dedicatedServer(serve(LIMITS), Map.of("numplayers", "2000000000", "SkillLevel", "77"));
        assertThat(entries(0, "mapname", "numplayers", "skilllevel", "dedicated")
                        .get(0)
                        .keys()
                        .values())
                .containsExactly("m".repeat(31), "8", "4", "1");
        assertThat(names(entries(FromBrowser.Query.GROUPS, "hostname"))).containsExactly("m".repeat(32));
    }

    @Test
    void aGameThatAsksHostsGetsValuesOnlyOfThoseThatItCannotAsk() throws IOException {
        dedicatedServer(serve("{askHosts: always}"), Map.of());
        hostOfTitle(ip, MockHost.pairs("hostname|Open"));
        hostOfTitle(ip, MockHost.pairs("hostname|Behind NAT|natneg|1"));
        assertThat(names(entries(0, "hostname"))).containsExactlyInAnyOrder(null, "Behind NAT", "Rack");
        assertThat(names(entries(FromBrowser.Query.VALUES_FOR_ALL, "hostname"))).contains("Open");
    }

    @Test
    void aGameThatMustNotAskHostsIsShownNoneAsReachable() throws IOException {
        dedicatedServer(serve("{askHosts: never}"), Map.of());
        hostOfTitle(ip, MockHost.pairs("hostname|Open"));
        assertThat(entries(0, "hostname")).extracting(ListEntry::direct).containsExactly(false, false);
    }

    @Test
    void aSmallBrowserGetsServersOfEveryAddressAndNoMoreByPush() throws IOException {
        serve("{maxServers: 3}");
        for (int i = 0; i < 8; i++) {
            hostOfTitle(ip, MockHost.pairs("hostname|Many"));
        }
        InetSocketAddress second =
                hostOfTitle(network + 2, MockHost.pairs("hostname|B")).address();
        hostOfTitle(network + 3, MockHost.pairs("hostname|C"));
        Browsing browsing = browse(FIRST, queryOfTitle(FromBrowser.Query.PUSH, "hostname"));
        assertThat(names(browsing.reader().entries())).containsExactlyInAnyOrder("Many", "B", "C");

        hostOfTitle(network + 4, MockHost.pairs("hostname|D"));
        browsing.send(new FromBrowser.Details(second));
        assertThat(browsing.nextUpdate().address()).isEqualTo(second);
    }

    @Test
    void anOddFilterStillGetsAListAndTheOperatorHearsOfIt() throws IOException {
        List<RefusedRequests.Count> heard = new CopyOnWriteArrayList<>();
        RefusedRequests.topic(RIG.bean(LiveTopics.class)).listen(report -> heard.addAll(report.counts()));
        host("hostname|In|groupid|2");
        host("hostname|Out|groupid|0");

        assertThat(names(list("(groupid is null) AND (~)", "hostname"))).containsExactly("Out");
        assertThat(names(list("(groupid=2) AND (map in ('my words'))", "hostname")))
                .containsExactly("In");

        RIG.time.advanceSeconds(1);
        eventually(() -> assertThat(heard)
                .contains(new RefusedRequests.Count(
                        new RefusedRequests.Kind(WellKnownPort.GAMESPY_BROWSING.id(), gamename, "bad-filter"),
                        1,
                        "(groupid=2) AND (map in ('...")));
    }

    @Test
    void aRequestThatIsNotSupportedLeavesTheListOpen() throws IOException {
        Browsing browsing = browse(FIRST, query("", FromBrowser.Query.PUSH, "hostname"));
        browsing.send(new FromBrowser.Unsupported(4));
        InetSocketAddress server = socket().address();
        browsing.send(new FromBrowser.Details(server));
        assertThat(browsing.nextUpdate().address()).isEqualTo(server);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {askHosts: often}                 | allowed, always or never
        {ranges: {numplayers: [8, 0]}}    | the lowest number and the highest
        {ranges: {numplayers: [8]}}       | the lowest number and the highest
        {maxLengths: {map: 1, MAP: 2}}    | given twice
        {maxLengths: {player_0: 1}}       | player_ for every player
        {backslashCodes: [c-]}            | without the backslash
        """)
    void aMistakeInTheSectionIsNamed(String quirks, String cause) {
        assertThatThrownBy(() -> serve(quirks)).hasMessageContaining(cause);
    }

    @Test
    void autoMatchHostsAndOrdinaryOnesAreNotInEachOthersLists() throws IOException {
        RIG.add(TestGames.withBody("""
                name: Twins
                gamespy: {titles: [{gamename: %s, key: %s}, {gamename: %1$sam, key: %2$s}, {gamename: %1$steam, key: k}]}
                """.formatted(title, KEY)));
        // As the Peer library asks.
        FromBrowser.Query matches = new FromBrowser.Query(
                title + "am", title, "Rejoin!!", "", List.of("hostname"), FromBrowser.Query.PUSH, 0);
        Browsing waiting = browse(FIRST, matches);
        hostOfTitle(ip, MockHost.pairs("hostname|Ordinary"));
        socket().register(HostReport.of(MockHost.pairs("hostname|Match|gamename|" + title + "AM")));

        assertThat(waiting.nextUpdate().keys()).containsEntry("hostname", "Match");
        assertThat(names(browse(FIRST, matches).reader().entries())).containsExactly("Match");
        eventually(() -> assertThat(names(entries(0, "hostname"))).containsExactly("Ordinary"));
        FromBrowser.Query sibling =
                new FromBrowser.Query(title + "team", title, "Rejoin!!", "", List.of("hostname"), 0, 0);
        assertThat(names(browse(FIRST, sibling).reader().entries())).containsExactly("Ordinary");
    }

    private Game serve(String quirks) {
        return addInUse(TestGames.withBody("""
                name: Quirks
                rooms: [{id: main, name: %s}]
                gamespy: {titles: [{gamename: %s, key: %s}], browsers: %s}
                """.formatted(LONG, title, KEY, quirks)));
    }

    private MockHost hostOfTitle(String from, BackslashPairs keys) throws IOException {
        return socket(from, FIRST).register(HostReport.of(keys.with("gamename", title)));
    }

    private void dedicatedServer(Game of, Map<String, String> rules) {
        RIG.logIn(of, "Ann")
                .http()
                .with(InternalHeaders.ADDRESS, ip)
                .post(
                        "/v1/servers",
                        Map.of(
                                "name",
                                "Rack",
                                "port",
                                5151,
                                "maxPlayers",
                                8,
                                "map",
                                LONG,
                                "dedicated",
                                true,
                                "rules",
                                rules))
                .expect(201);
    }

    private FromBrowser.Query queryOfTitle(int options, String... fields) {
        return FromBrowser.Query.of(title, "", List.of(fields), options);
    }

    private List<ListEntry> entries(int options, String... fields) throws IOException {
        return browse(FIRST, queryOfTitle(options, fields)).reader().entries();
    }
}

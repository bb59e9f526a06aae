package dev.rejoin.lobby.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.lobby.LobbyFixture;
import dev.rejoin.testkit.Reply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ServerSearchTest extends LobbyFixture {
    private List<String> matching(String filter) {
        return listed("sort=name&filter=" + encoded(filter));
    }

    @Test
    void anEmptyListIsStillAnAnswer() {
        assertThat(visitor.get("/v1/servers?room=&filter=&sort=").expect(200))
                .isEqualTo(tree("{'items': [], 'next': null}"));
    }

    @Test
    void aSearchIsPlainTextAndAMistakeIsCitedAsTyped() {
        host(ann, "'name': '100%% Élan', 'map': 'Boston'");
        host(bob, "'name': 'B', 'map': 'Berlin', 'mode': 'koth'");

        assertThat(listed("q=" + encoded("%"))).containsExactly("100% Élan");
        assertThat(listed("q=" + encoded("élan"))).containsExactly("100% Élan");
        assertThat(listed("q=_")).isEmpty();
        assertThat(listed("q=KOT")).containsExactly("B");
        assertThat(listed("q=b&filter=" + encoded("map = Berlin"))).containsExactly("B");
        visitor.get("/v1/servers?q=" + "x".repeat(101)).expectProblem(400, "invalid", "'q'");
        visitor.get("/v1/servers?filter=" + encoded("map = New Orleans")).expectProblem(400, "invalid", "'Orleans'");
    }

    @Test
    void filtersSeeFieldsRulesAndGameSpysNames() {
        String a = host(
                ann, "'name': 'A', 'map': 'Boston', 'room': 'europe', 'rules': {'TimeLimit': '120', 'map': 'custom'}");
        host(
                bob,
                "'name': 'B', 'map': 'Berlin', 'mode': 'koth', 'dedicated': true, 'minRank': 2, 'maxPlayers': 4, 'rules': {'numplayers': '3'}");
        ann.http()
                .post("/v1/servers", Map.of("name", "Rockin' Ramp", "port", 1, "maxPlayers", 2))
                .expect(201);
        beat(ann, a, "{'players': [{'name': 'Ann'}]}").expect(200);

        assertThat(listed("room=europe")).containsExactly("A");
        assertThat(matching("map = 'Boston' and maxPlayers >= 4")).containsExactly("A");
        assertThat(matching("timelimit / 60 = 2 and rules.map = 'custom' and players = 1 and numplayers = 1"))
                .containsExactly("A");
        assertThat(matching("numplayers = 3 and players = 0 and mapname like 'ber%' and gametype = 'koth'"))
                .containsExactly("B");
        assertThat(matching("dedicated and address = '192.0.2.1:5150' and minRank = 2 and maxRank is null"))
                .containsExactly("B");
        assertThat(matching("host.name = 'bob' and host.id = " + bob.id())).containsExactly("B");
        assertThat(matching("hostname like 'rockin' ramp'")).containsExactly("Rockin' Ramp");
        assertThat(matching("protocol = 'rejoin' and updatedAt >= "
                        + RIG.time.instant().getEpochSecond()))
                .hasSize(3);
    }

    @Test
    void numbersSortBySizeThenTextsThenWhatIsMissing() {
        Map.of("nine", "9", "ten", "10", "apple", "apple", "Zoo", "Zoo")
                .forEach((name, value) -> host(ann, "'name': '%s', 'rules': {'v': '%s'}".formatted(name, value)));
        host(ann, "'name': 'none', 'maxPlayers': 2");

        assertThat(listed("sort=v")).containsExactly("nine", "ten", "apple", "Zoo", "none");
        assertThat(listed("sort=-v")).containsExactly("ten", "nine", "Zoo", "apple", "none");
        assertThat(listed("sort=maxPlayers,-name")).containsExactly("none", "Zoo", "ten", "nine", "apple");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "updatedAt", "-maxPlayers,map", "long"})
    void pagingUnderTiesAndChurnGivesEachLastingServerOnce(String sort) {
        String tied = "'rules': {'long': '" + "x".repeat(1000) + "'}, 'maxPlayers': ";
        List<String> lasting = IntStream.range(0, 20)
                .mapToObj(i -> host(ann, tied + (1 + i % 3)))
                .toList();
        Deque<String> passing = IntStream.range(0, 8)
                .mapToObj(i -> host(bob, tied + 2))
                .collect(Collectors.toCollection(ArrayDeque::new));

        List<String> seen = new ArrayList<>();
        String after = "";
        while (after != null) {
            Reply page = visitor.get("/v1/servers?limit=3&sort=" + sort + after);
            seen.addAll(texts(page.items(), "/id"));
            JsonNode next = page.json().get("next");
            after = next.isNull() ? null : "&after=" + next.asString();
            assertThat(next.toString()).hasSizeLessThan(400);
            bob.http().delete("/v1/servers/" + passing.remove()).expect(204);
            passing.add(host(bob, tied + 2));
        }

        assertThat(seen).containsAll(lasting).doesNotHaveDuplicates();
    }

    @Test
    void aCursorOutlivesItsServerButFitsNoOtherOrder() {
        String first = host(ann, "'name': 'A'");
        host(ann, "'name': 'B'");
        String next = visitor.get("/v1/servers?sort=name&limit=1")
                .expect(200)
                .get("next")
                .asString();
        ann.http().delete("/v1/servers/" + first).expect(204);

        assertThat(listed("sort=name&limit=2147483647&after=" + next)).containsExactly("B");
        visitor.get("/v1/servers?sort=-name&after=" + next).expectProblem(400, "invalid", "'after'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        limit=0         | 'limit'
        limit=many      | 'limit'
        room=mars       | 'room'
        sort=name,,map  | empty
        sort=-          | empty
        sort=a,b,c,d,e  | 4 keys
        filter=map+%3D  | character 6
        after=junk      | 'after'
        after=e30       | 'after'
        """)
    void badQueriesNameTheirCause(String query, String cause) {
        visitor.get("/v1/servers?" + query).expectProblem(400, "invalid", cause);
    }

    @Test
    void aHostReadsItsOwnWritesAndTheOtherReplicaFollows() {
        for (int i = 0; i < 20; i++) {
            String id = host(ann, "");
            beat(ann, id, "{'name': 'Renamed'}").expect(200);
            assertThat(listed("")).containsExactly("Renamed");
            viaSecond(ann.http()).delete("/v1/servers/" + id).expect(204);
            assertThat(viaSecond(visitor).get("/v1/servers").items()).isEmpty();
            eventually(() -> assertThat(listed("")).isEmpty());
        }
        host(ann, "");
        eventually(
                () -> assertThat(viaSecond(visitor).get("/v1/servers").items()).hasSize(1));
    }

    @Test
    void aServerOfAnOldProtocolIsListedAndJoinedByAddress() {
        ServerSettings settings = new ServerSettings("DM", 27500, 16, null, "dm3", null, null, null, true, Map.of());
        RIG.bean(ServerList.class)
                .add(
                        game,
                        new ListedServer(
                                "qw",
                                ReportingProtocol.QUAKEWORLD,
                                null,
                                ListedServer.Origin.of(
                                        IpAddresses.parseIp("198.51.100.2").orElseThrow()),
                                settings,
                                new ServerRoster(List.of(), List.of()),
                                RIG.time.instant(),
                                null,
                                null));

        assertThat(matching("protocol = 'quakeworld' and host.id is null and address = '198.51.100.2:27500'"))
                .containsExactly("DM");
        ask(ann, "qw", "{}").expectProblem(409, "conflict", "by its address");
        beat(ann, "qw", "{}").expectProblem(403, "forbidden");
    }
}

package dev.rejoin.match.play;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.match.GameFixture;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class MatchVoidingTest {
    @Test
    void everyReplicaEndsAsIfTheVoidedMatchesHadNeverBeenPlayed() {
        GameFixture cheated = new GameFixture();
        GameFixture clean = new GameFixture();
        List<Player> here =
                IntStream.range(0, 5).mapToObj(n -> cheated.signUp("P" + n)).toList();
        List<Player> there = here.stream()
                .map(player -> RIG.logIn(clean.game, player.name(), player.id(), player.id(), ClientKind.GAME))
                .toList();
        Random random = new Random(2004);
        List<String> struck = new ArrayList<>();
        for (int round = 0; round < 12; round++) {
            int host = random.nextInt(4);
            int guest = (host + 1 + random.nextInt(3)) % 4;
            // Few values, so that ties put the order of the results to the test.
            long[] made = random.longs(4, 0, 4).toArray();
            String id = cheated.play(
                            BOSTON, scored(here.get(host), made[0], made[1]), scored(here.get(guest), made[2], made[3]))
                    .get("id")
                    .asString();
            if (round % 3 == 0) {
                struck.add(id);
            } else {
                clean.play(
                        BOSTON, scored(there.get(host), made[0], made[1]), scored(there.get(guest), made[2], made[3]));
            }
        }
        struck.add(cheated.play(BOSTON, scored(here.get(4), 900, 900), scored(here.get(0), 800, 0))
                .get("id")
                .asString());
        assertThat(shown(GameFixture.elsewhere(cheated.visitor), here))
                .isEqualTo(shown(cheated.visitor, here))
                .isNotEqualTo(shown(clean.visitor, here));

        for (int twice = 0; twice < 2; twice++) {
            struck.forEach(id -> RIG.admin()
                    .delete("/actuator/matches/" + cheated.game.id() + "/" + id)
                    .expect(204));
        }
        assertThat(shown(GameFixture.elsewhere(cheated.visitor), here))
                .isEqualTo(shown(cheated.visitor, here))
                .isEqualTo(shown(clean.visitor, here));
        assertThat(RIG.audited)
                .filteredOn(entry -> struck.stream().anyMatch(id -> ("match:" + id).equals(entry.target())))
                .hasSameSizeAs(struck);
    }

    @Test
    void allThatAProfileConfirmedOrHostedGoAtOnceAndSoDoAllFromAnAddress() {
        GameFixture gameFixture = new GameFixture();
        List<Player> players =
                IntStream.range(0, 3).mapToObj(n -> gameFixture.signUp("P" + n)).toList();
        Player tony = players.get(0);
        Player bam = players.get(1);
        Player cheat = players.get(2);
        String matches = "/actuator/matches/" + gameFixture.game.id();
        gameFixture.play(BOSTON, scored(tony, 2300, 5), scored(bam, 1994, 5));
        gameFixture.start(tony, BOSTON, tony, cheat);
        List<JsonNode> honest = shown(gameFixture.visitor, players);

        gameFixture.play(BOSTON, scored(tony, 9000, 9), scored(cheat, 9000, 9));
        gameFixture.play("load_SE", scored(cheat, 9000, 9), scored(tony, 1, 1));
        String dedicated = gameFixture.start(cheat, BOSTON, tony, bam);
        Stream.of(tony, bam)
                .forEach(guest -> guest.http().put(dedicated + "/confirmation").expect(200));
        cheat.http()
                .put(dedicated + "/result", GameFixture.result(scored(tony, 1, 1), scored(bam, 99_000, 99)))
                .expect(200);
        RIG.bean(GameDatabase.class)
                .change(
                        gameFixture.game,
                        () -> RIG.bean(JdbcClient.class)
                                .sql(
                                        "INSERT INTO match.match (public_id, level, host, started_at) SELECT n, 0, ?, now() FROM generate_series(1, ?) n")
                                .params(cheat.id(), MatchVoiding.BATCH)
                                .update());
        assertThat(RIG.admin()
                        .get(matches + "?limit=1000&profile=" + cheat.id())
                        .items())
                .hasSize(MatchVoiding.BATCH + 3);
        assertThat(voided(matches + "?reason=Cheating&profile=" + cheat.id())).isEqualTo(MatchVoiding.BATCH + 3);
        assertThat(voided(matches + "?profile=" + cheat.id())).isZero();
        assertThat(shown(gameFixture.visitor, players)).isEqualTo(honest);

        gameFixture.play(BOSTON, scored(GameFixture.from("2001:db8::1", bam), 7000, 7), scored(tony, 1, 1));
        gameFixture.play(BOSTON, scored(GameFixture.from("2001:db8::2", tony), 8000, 8), scored(bam, 1, 1));
        assertThat(voided(matches + "?address=2001:db8::/64")).isEqualTo(2);
        assertThat(shown(GameFixture.elsewhere(gameFixture.visitor), players)).isEqualTo(honest);
        assertThat(RIG.audited).map(entry -> entry.target()).contains("profile:" + cheat.id(), "address:2001:db8::/64");
    }

    @Test
    void onlyTheAdminSeesAHostsAddressAndErasureRemovesIt() {
        GameFixture gameFixture = new GameFixture();
        Player host = GameFixture.from("198.51.100.7", gameFixture.signUp("Host"));
        Player guest = gameFixture.signUp("Guest");
        JsonNode match = gameFixture.play(BOSTON, scored(host, 2, 2), scored(guest, 1, 1));
        String path = "/actuator/matches/" + gameFixture.game.id() + "/"
                + match.get("id").asString();

        assertThat(List.of(match, RIG.takeEvents(guest), gameFixture.allPages("/v1/matches?profile=" + host.id()))
                        .toString())
                .doesNotContain("198.51");
        assertThat(RIG.admin().get(path).expect(200).get("hostAddress").asString())
                .isEqualTo("198.51.100.7");
        gameFixture.erase(host);
        assertThat(RIG.admin().get(path).expect(200).get("hostAddress").isNull())
                .isTrue();
    }

    private static int voided(String target) {
        return RIG.admin().delete(target).expect(200).get("matches").asInt();
    }

    private static List<JsonNode> shown(dev.rejoin.testkit.Http visitor, List<Player> players) {
        return Stream.concat(
                        players.stream().map(player -> "/v1/stats/" + player.id()),
                        Stream.of(
                                        "rating",
                                        "score?level=load_BO",
                                        "combo?level=load_BO",
                                        "score?level=load_BO&period=month",
                                        "combo?level=load_BO&period=month")
                                .map(board -> "/v1/boards/" + board))
                .map(path -> visitor.get(path).expect(200))
                .toList();
    }
}

package dev.rejoin.match.play;

import static dev.rejoin.match.Arena.BOSTON;
import static dev.rejoin.match.Arena.RIG;
import static dev.rejoin.match.Arena.made;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.match.Arena;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VoidingTest {
    @Test
    void everyReplicaEndsAsIfTheVoidedMatchesHadNeverBeenPlayed() {
        Arena cheated = new Arena();
        Arena clean = new Arena();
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
                            BOSTON, made(here.get(host), made[0], made[1]), made(here.get(guest), made[2], made[3]))
                    .get("id")
                    .asString();
            if (round % 3 == 0) {
                struck.add(id);
            } else {
                clean.play(BOSTON, made(there.get(host), made[0], made[1]), made(there.get(guest), made[2], made[3]));
            }
        }
        struck.add(cheated.play(BOSTON, made(here.get(4), 900, 900), made(here.get(0), 800, 0))
                .get("id")
                .asString());
        assertThat(shown(Arena.elsewhere(cheated.visitor), here))
                .isEqualTo(shown(cheated.visitor, here))
                .isNotEqualTo(shown(clean.visitor, here));

        for (int twice = 0; twice < 2; twice++) {
            struck.forEach(id -> RIG.admin()
                    .delete("/actuator/matches/" + cheated.game.id() + "/" + id)
                    .expect(204));
        }
        assertThat(shown(Arena.elsewhere(cheated.visitor), here))
                .isEqualTo(shown(cheated.visitor, here))
                .isEqualTo(shown(clean.visitor, here));
        assertThat(RIG.audited)
                .filteredOn(entry -> entry.action().equals("void"))
                .hasSameSizeAs(struck);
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

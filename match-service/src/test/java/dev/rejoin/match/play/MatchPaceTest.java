package dev.rejoin.match.play;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.match.GameFixture;
import dev.rejoin.match.rating.Score;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.ServiceRig.Player;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MatchPaceTest {
    private final GameFixture gameFixture = new GameFixture();
    private final Player tony = gameFixture.signUp("Tony");
    private final Player bam = gameFixture.signUp("Bam");

    @Test
    void aFourthResultWithinNinetySecondsIsUnrankedWhicheverProfileAndReplicaHadTheOthers() {
        Player alias = gameFixture.secondProfile(tony);
        gameFixture.play(BOSTON, scored(tony, 1, 1), scored(alias, 1, 1), scored(bam, 1, 1));
        assertThat(Stream.of(tony, alias, tony)
                        .map(host -> play(host, bam).get("reason").asString(null)))
                .containsExactly(null, null, "too-fast");
        assertThat(gameFixture.stats(bam).get("matches").asInt()).isEqualTo(3);

        RIG.time.skip(Duration.ofSeconds(89));
        assertThat(play(tony, bam).get("state").asString()).isEqualTo("unranked");
        RIG.time.skip(Duration.ofSeconds(1));
        assertThat(play(tony, bam).get("state").asString()).isEqualTo("ranked");
    }

    @Test
    void matchesOfThirtySecondsAllCount() {
        for (int round = 0; round < 6; round++) {
            assertThat(play(tony, bam).get("state").asString()).isEqualTo("ranked");
            RIG.time.skip(Duration.ofSeconds(30));
        }
    }

    @Test
    void aPlayerWhoIsTooFastSpoilsNothingForTheOpponent() {
        IntStream.range(0, 3).forEach(round -> play(tony, bam));
        Player eric = gameFixture.signUp("Eric");

        assertThat(counted(play(eric, bam))).containsExactly(true, false);
    }

    @Test
    void oneHostCannotUseUpAPlayersPaceOnAnother() {
        IntStream.range(0, 3).forEach(round -> play(tony, bam));

        assertThat(counted(play(GameFixture.from("192.0.2.7", gameFixture.signUp("Eric")), bam)))
                .containsExactly(true, true);
        assertThat(counted(play(GameFixture.from("192.0.2.8", gameFixture.signUp("Chad")), bam)))
                .containsExactly(true, false);
    }

    @Test
    void snapshotsThatWaitedForTheDatabaseGoByWhenTheyCame() {
        IntStream.range(0, 3).forEach(round -> play(tony, bam));
        for (int minutes = 10; minutes > 5; minutes--) {
            GameFixture.pacedReplica()
                    .getBean(ReportedMatches.class)
                    .record(
                            gameFixture.game,
                            new ReportedMatches.Report(
                                    Ids.random(),
                                    InetAddress.getLoopbackAddress(),
                                    RIG.time.instant().minus(Duration.ofMinutes(minutes)),
                                    Level.checksumOf(BOSTON),
                                    null,
                                    false,
                                    List.of(tony.id(), bam.id()),
                                    Set.of(tony.id(), bam.id()),
                                    List.of(new Score(tony.id(), 1, 1), new Score(bam.id(), 1, 1))));
        }
        assertThat(gameFixture.stats(bam).get("matches").asInt()).isEqualTo(8);
    }

    private JsonNode play(Player host, Player guest) {
        return ServiceRig.via(GameFixture.pacedReplica(), host.http())
                .put(
                        gameFixture.ready(BOSTON, host, guest) + "/result",
                        GameFixture.result(scored(host, 2, 2), scored(guest, 1, 1)))
                .expect(200);
    }

    private static Stream<Boolean> counted(JsonNode match) {
        return match.get("scores")
                .valueStream()
                .map(score -> score.get("counted").asBoolean());
    }
}

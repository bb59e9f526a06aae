package dev.rejoin.match.play;

import static dev.rejoin.match.Arena.BOSTON;
import static dev.rejoin.match.Arena.RIG;
import static dev.rejoin.match.Arena.made;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.match.Arena;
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

class PaceTest {
    private final Arena arena = new Arena();
    private final Player tony = arena.signUp("Tony");
    private final Player bam = arena.signUp("Bam");

    @Test
    void aFourthResultWithinNinetySecondsIsUnrankedWhicheverProfileAndReplicaHadTheOthers() {
        Player alias = arena.secondProfile(tony);
        arena.play(BOSTON, made(tony, 1, 1), made(alias, 1, 1), made(bam, 1, 1));
        assertThat(Stream.of(tony, alias, tony)
                        .map(host -> play(host, bam).get("reason").asString(null)))
                .containsExactly(null, null, "too-fast");
        assertThat(arena.stats(bam).get("matches").asInt()).isEqualTo(3);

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
        Player eric = arena.signUp("Eric");

        assertThat(counted(play(eric, bam))).containsExactly(true, false);
    }

    @Test
    void oneHostCannotUseUpAPlayersPaceOnAnother() {
        IntStream.range(0, 3).forEach(round -> play(tony, bam));

        assertThat(counted(play(Arena.from("192.0.2.7", arena.signUp("Eric")), bam)))
                .containsExactly(true, true);
        assertThat(counted(play(Arena.from("192.0.2.8", arena.signUp("Chad")), bam)))
                .containsExactly(true, false);
    }

    @Test
    void snapshotsThatWaitedForTheDatabaseGoByWhenTheyCame() {
        IntStream.range(0, 3).forEach(round -> play(tony, bam));
        for (int minutes = 10; minutes > 5; minutes--) {
            Arena.pacedReplica()
                    .getBean(ReportedMatches.class)
                    .record(
                            arena.game,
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
        assertThat(arena.stats(bam).get("matches").asInt()).isEqualTo(8);
    }

    private JsonNode play(Player host, Player guest) {
        return ServiceRig.via(Arena.pacedReplica(), host.http())
                .put(arena.ready(BOSTON, host, guest) + "/result", Arena.result(made(host, 2, 2), made(guest, 1, 1)))
                .expect(200);
    }

    private static Stream<Boolean> counted(JsonNode match) {
        return match.get("scores")
                .valueStream()
                .map(score -> score.get("counted").asBoolean());
    }
}

package dev.rejoin.platform.backplane;

import static dev.rejoin.platform.backplane.TestBackplanes.PATIENCE;
import static dev.rejoin.platform.backplane.TestBackplanes.connect;
import static dev.rejoin.platform.backplane.TestBackplanes.keys;
import static dev.rejoin.platform.backplane.TestBackplanes.watch;
import static dev.rejoin.platform.backplane.TestBackplanes.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.platform.backplane.Mailboxes.Cursor;
import dev.rejoin.platform.backplane.Records.Table;
import dev.rejoin.testkit.Arrivals;
import dev.rejoin.testkit.TestRedis;
import dev.rejoin.testkit.TestRedisCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisClusterFaultsTest {
    private static final List<String> GAMES =
            IntStream.range(0, 30).mapToObj(number -> "game" + number).toList();
    private static final List<String> OWNERS =
            Stream.concat(GAMES.stream(), Stream.of(Records.NO_GAME)).toList();

    private final List<RedisBackplane> applications = new ArrayList<>();
    private final Arrivals<String> changes = new Arrivals<>();
    private final Set<String> lost = ConcurrentHashMap.newKeySet();
    private TestRedisCluster cluster;
    private Backplane writer;
    private Backplane reader;

    /** The shard that also has the deployment-wide records, which makes it the worst one to lose. */
    private TestRedis victim;

    private List<String> itsGames;
    private List<String> otherGames;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        cluster = new TestRedisCluster(folder);
        cluster.start();
        writer = startApplication();
        reader = startApplication();
        OWNERS.forEach(game -> write(writer, game, "before"));
        victim = cluster.primaries().stream()
                .filter(shard -> !shard.call("KEYS", "*:home-*").isEmpty())
                .findFirst()
                .orElseThrow();
        String itsKeys = victim.call("KEYS", "*");
        itsGames = GAMES.stream()
                .filter(game -> itsKeys.contains(":rows:" + game + ":"))
                .toList();
        otherGames = GAMES.stream().filter(game -> !itsGames.contains(game)).toList();
        assertThat(itsGames).hasSizeBetween(5, 15);
        watch(reader, changes, OWNERS, lost);
        assertThat(reader.records().games().join()).containsExactlyInAnyOrderElementsOf(GAMES);
    }

    @AfterEach
    void stop() {
        applications.forEach(RedisBackplane::close);
        cluster.close();
    }

    @Test
    void aFailoverIsALossForTheShardsGamesAlone() throws IOException {
        TestRedis replica = cluster.addReplicaOf(victim);
        Mailboxes itsMailboxes = reader.mailboxes(itsGames.get(0));
        Mailboxes otherMailboxes = reader.mailboxes(otherGames.get(0));
        Cursor itsCursor = itsMailboxes.open("a").join();
        Cursor otherCursor = otherMailboxes.open("b").join();
        await().atMost(PATIENCE).until(() -> !replica.call("KEYS", "*:events:a").isEmpty());
        Arrivals<Boolean> woken = new Arrivals<>();
        itsMailboxes.watch("a", () -> woken.accept(true));

        victim.close();
        await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
            assertThat(lost).containsAll(itsGames);
            writer.ping().join();
        });

        assertThat(lost).doesNotContainAnyElementsOf(otherGames);
        assertThat(woken.next()).isTrue();
        assertThat(itsMailboxes.open("a").join()).isNotEqualTo(itsCursor);
        assertThat(otherMailboxes.open("b").join()).isEqualTo(otherCursor);
        assertThat(GAMES)
                .filteredOn(game -> reader.wasCutOff(game, PATIENCE.multipliedBy(10)))
                .isEqualTo(itsGames);
        itsGames.forEach(game -> assertThat(keys(reader, game)).isEmpty());
        otherGames.forEach(game -> assertThat(keys(reader, game)).containsExactly("before"));
        assertChangesAreHeardIn(GAMES);
    }

    @Test
    void whileAShardIsDownTheOtherGamesAndWhatBelongsToNoGameGoOn() {
        Arrivals<String> messages = new Arrivals<>();
        reader.topics().subscribe("news", messages);
        reader.ping().join();

        victim.close();
        writer.topics().publish(otherGames.get(0), "news", "at once").join();
        assertThat(messages.next()).isEqualTo("at once");
        assertChangesAreHeardIn(otherGames);
        assertThat(reader.records().games().join()).containsExactlyInAnyOrderElementsOf(GAMES);

        // Both must come to use one new home.
        await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
            String key = Ids.random();
            write(writer, Records.NO_GAME, key);
            assertThat(keys(reader, Records.NO_GAME)).contains(key).doesNotContain("before");
            assertThat(lost).containsExactly(Records.NO_GAME);
        });
        writer.topics().publish(Records.NO_GAME, "news", "for all").join();
        assertThat(messages.next()).isEqualTo("for all");

        Backplane late = startApplication();
        assertThat(keys(late, otherGames.get(0))).containsExactlyInAnyOrder("before", "after");
        assertThat(late.records().count(new Table(itsGames.get(0), "things"))).isCompletedExceptionally();
        assertThat(late.ping()).failsWithin(PATIENCE);
        assertThat(late.servesSomeGames()).isTrue();
    }

    private void assertChangesAreHeardIn(List<String> games) {
        changes.drain();
        games.forEach(game -> write(writer, game, "after"));
        assertThat(changes.next(games.size()))
                .containsExactlyInAnyOrderElementsOf(
                        games.stream().map(game -> game + "/after").toList());
    }

    private Backplane startApplication() {
        RedisBackplane backplane = connect(cluster.url());
        applications.add(backplane);
        return backplane;
    }
}

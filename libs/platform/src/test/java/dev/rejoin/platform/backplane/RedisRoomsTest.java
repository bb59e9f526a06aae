package dev.rejoin.platform.backplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.platform.backplane.Mailboxes.Audience;
import dev.rejoin.platform.backplane.Mailboxes.Batch;
import dev.rejoin.platform.backplane.Mailboxes.Cursor;
import dev.rejoin.platform.backplane.Records.Table;
import dev.rejoin.testkit.Arrivals;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestRedis;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisRoomsTest {
    private static final int LINES = 200;

    private TestRedis redis;
    private RedisBackplane backplane;
    private Mailboxes mailboxes;

    private record Cost(long commands, long bytes) {}

    @BeforeEach
    void start(@TempDir Path folder) {
        redis = new TestRedis(folder).start();
        backplane = TestBackplanes.connect(redis.url());
        mailboxes = backplane.mailboxes("thug2");
    }

    @AfterEach
    void stop() {
        if (backplane != null) {
            backplane.close();
            redis.close();
        }
    }

    @Test
    void aLineCostsTheStoreTheSameInARoomOf200AsInARoomOf20() {
        Cost small = costOfLines(20);
        Cost large = costOfLines(200);

        // The margin is for the check of the connection, which goes on meanwhile.
        assertThat(large.commands()).isLessThan(small.commands() * 5 / 4);
        assertThat(large.bytes()).isLessThan(small.bytes() * 5 / 4);
    }

    /** In memory, each event is simply put into each mailbox. */
    @Test
    void underAnyMixOfCallsAReaderGetsWhatMemoryGivesAndNothingIsLeftOver() {
        Mailboxes model = new MemoryMailboxes(new ManualTime());
        List<String> sessions =
                IntStream.range(0, 5).mapToObj(number -> "s" + number).toList();
        Map<String, List<String>> members = new HashMap<>();
        Map<String, Cursor> ours = new HashMap<>();
        Map<String, Cursor> theirs = new HashMap<>();
        Random random = new Random(21);
        for (int step = 0; step < 6000; step++) {
            String session = sessions.get(random.nextInt(sessions.size()));
            String room = "room" + random.nextInt(2);
            String event = "event " + step;
            int choice = random.nextInt(400);
            if (choice < 2) {
                Stream.of(model, mailboxes).forEach(each -> each.drop(session).join());
            } else if (choice < 3) {
                Stream.of(model, mailboxes)
                        .forEach(each -> each.seal(session, event).join());
            } else if (choice < 30) {
                Stream.of(model, mailboxes).forEach(each -> each.open(session).join());
            } else if (choice < 60) {
                members.put(
                        room,
                        sessions.stream().filter(any -> random.nextBoolean()).toList());
            } else if (choice < 90) {
                Stream.of(model, mailboxes)
                        .forEach(
                                each -> each.post(List.of(session), event, null).join());
            } else if (choice < 300) {
                List<String> inside = members.getOrDefault(room, List.of());
                Set<String> skipped =
                        inside.stream().filter(any -> random.nextInt(8) == 0).collect(Collectors.toSet());
                Stream.of(model, mailboxes)
                        .forEach(each -> each.postToRoom(new Audience(room, inside, skipped), event, null)
                                .join());
            } else if (ours.containsKey(session)
                    || model.read(session, null).join().isPresent()) {
                assertThat(readOn(mailboxes, session, ours))
                        .as("step %d", step)
                        .isEqualTo(readOn(model, session, theirs));
            }
        }
        sessions.forEach(session -> mailboxes.drop(session).join());
        assertThat(redis.call("HKEYS", "rejoin:room-events:thug2")).isEqualTo("stamp");
    }

    /** Without the epoch, which is random. */
    private static Optional<Batch> readOn(Mailboxes from, String session, Map<String, Cursor> cursors) {
        Optional<Batch> read = from.read(session, cursors.get(session)).join();
        read.ifPresent(batch -> cursors.put(session, batch.cursor()));
        return read.map(batch ->
                new Batch(batch.events(), new Cursor("", batch.cursor().sequence()), batch.gap(), batch.sealed()));
    }

    /** For each line the room's record is read, the line is posted, and every member is woken and reads it. */
    private Cost costOfLines(int size) {
        List<String> sessions =
                Stream.generate(Ids::secret).map(Ids::hashOf).limit(size).toList();
        Audience audience = new Audience("room" + size, sessions, Set.of());
        Table rooms = new Table("thug2", "rooms");
        backplane
                .records()
                .replace(rooms, audience.room(), Records.ABSENT, sessions.toString(), Records.NEVER)
                .join();
        backplane.records().get(rooms, List.of(audience.room())).join();
        sessions.forEach(session -> mailboxes.open(session).join());
        Arrivals<String> woken = new Arrivals<>();
        sessions.forEach(session -> mailboxes.watch(session, () -> woken.accept(session)));
        mailboxes.postToRoom(audience, "first", null).join();
        // Its answer comes behind the messages that are on their way.
        backplane.ping().join();
        woken.drain();
        Map<String, Cursor> cursors = new HashMap<>();
        sessions.forEach(session -> readOn(mailboxes, session, cursors));

        redis.call("CONFIG", "RESETSTAT");
        for (int number = 0; number < LINES; number++) {
            String line = "line " + number;
            assertThat(backplane.records().get(rooms, List.of(audience.room())).join())
                    .hasSize(1);
            mailboxes.postToRoom(audience, line, null).join();
            woken.next(size)
                    .forEach(session -> assertThat(readOn(mailboxes, session, cursors)
                                    .orElseThrow()
                                    .events())
                            .containsExactly(line));
        }
        String stats = redis.call("INFO", "stats");
        return new Cost(
                count(stats, "total_commands_processed"),
                count(stats, "total_net_input_bytes") + count(stats, "total_net_output_bytes"));
    }

    private static long count(String stats, String name) {
        Matcher found = Pattern.compile(name + ":(\\d+)").matcher(stats);
        assertThat(found.find()).isTrue();
        return Long.parseLong(found.group(1));
    }
}

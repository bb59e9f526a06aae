package dev.rejoin.platform.backplane;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.contracts.api.Subscription;
import io.lettuce.core.KeyValue;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table is a hash of rows, each {@code "version deadline value"}, and a sorted set of the deadlines. Each game has a
 * set of its tables that have rows, and one more set names the games that have such a table.
 */
final class RedisRecords implements Records {
    private static final RedisScript<String> REPLACE = RedisScript.givingText("replace");
    private static final RedisScript<String> EXTEND = RedisScript.givingText("extend");
    private static final RedisScript<List<String>> DUE = RedisScript.givingList("due");

    private static final RedisScript<String> REREAD = RedisScript.givingText("reread");
    private static final int LONG_RECORD = 512;
    private static final int MAX_REMEMBERED_CHARACTERS = 4 << 20;

    private final RedisPartitions partitions;
    private final Map<RedisConnector, Set<String>> lastKnownGames = new ConcurrentHashMap<>();

    /** A long record, such as a full room's, is read for each line of chat. It is sent only when its version has changed. */
    private final Cache<Place, Stored> longRecords = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_REMEMBERED_CHARACTERS)
            .<Place, Stored>weigher((place, stored) -> stored.value().length())
            .build();

    private record Place(Table table, String key) {}

    RedisRecords(RedisPartitions partitions) {
        this.partitions = partitions;
    }

    @Override
    public CompletableFuture<List<Stored>> get(Table table, Collection<String> keys) {
        if (keys.isEmpty()) {
            return completedFuture(List.of());
        }
        String[] fields = keys.toArray(String[]::new);
        Stored known = fields.length == 1 ? longRecords.getIfPresent(new Place(table, fields[0])) : null;
        if (known != null) {
            return reread(table, known);
        }
        return partitions
                .call(table.game(), (redis, names) -> redis.hmget(rows(names, table), fields))
                .thenApply(found -> found.stream()
                        .filter(KeyValue::hasValue)
                        .map(row -> fields.length == 1
                                ? remember(table, stored(row.getKey(), row.getValue()))
                                : stored(row.getKey(), row.getValue()))
                        .toList());
    }

    @Override
    public CompletableFuture<List<Stored>> list(Table table) {
        return partitions
                .call(table.game(), (redis, names) -> redis.hgetall(rows(names, table)))
                .thenApply(found -> found.entrySet().stream()
                        .map(row -> stored(row.getKey(), row.getValue()))
                        .toList());
    }

    @Override
    public CompletableFuture<Integer> count(Table table) {
        return partitions
                .call(table.game(), (redis, names) -> redis.hlen(rows(names, table)))
                .thenApply(Math::toIntExact);
    }

    @Override
    public CompletableFuture<List<Stored>> due(Table table, Instant now) {
        return run(DUE, table, now.toEpochMilli())
                .thenApply(found -> IntStream.range(0, found.size() / 2)
                        .mapToObj(i -> stored(found.get(2 * i), found.get(2 * i + 1)))
                        .toList());
    }

    @Override
    public CompletableFuture<Long> replace(
            Table table, String key, long expectedVersion, @Nullable String value, Instant deadline) {
        return partitions
                .call(
                        table.game(),
                        (redis, names) -> REPLACE.run(
                                redis,
                                List.of(
                                        rows(names, table),
                                        deadlines(names, table),
                                        names.key("state"),
                                        names.key("tables:" + table.game()),
                                        names.key("games")),
                                key,
                                expectedVersion,
                                requireNonNullElse(value, ""),
                                deadline.toEpochMilli(),
                                table.game(),
                                names.channel(feed(table.name())),
                                names.publishCommand()))
                .thenApply(Long::valueOf);
    }

    @Override
    public CompletableFuture<Void> extend(Table table, String key, Instant deadline) {
        return run(EXTEND, table, key, deadline.toEpochMilli()).thenAccept(done -> {});
    }

    /** A partition that is out of reach counts with the games that it last had, so that it holds up no other. */
    @Override
    public CompletableFuture<Set<String>> games() {
        List<CompletableFuture<Void>> reads = partitions.all().stream()
                .map(partition -> partition
                        .call(redis -> redis.smembers(partition.names().key("games")))
                        .thenAccept(games -> lastKnownGames.put(partition, games)))
                .toList();
        return CompletableFuture.allOf(reads.toArray(CompletableFuture[]::new))
                .exceptionallyCompose(failure -> reads.stream().allMatch(CompletableFuture::isCompletedExceptionally)
                        ? CompletableFuture.failedFuture(failure)
                        : completedFuture(null))
                .thenApply(done ->
                        lastKnownGames.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
    }

    @Override
    public Subscription watch(String tableName, Records.Listener listener) {
        Subscription losses = partitions.onLoss(listener::lostIn);
        Subscription changes =
                partitions.subscribe(feed(tableName), message -> listener.changed(change(tableName, message)));
        return () -> {
            changes.stop();
            losses.stop();
        };
    }

    /** For a script whose keys are the table's rows and its deadlines. */
    private <T> CompletableFuture<T> run(RedisScript<T> script, Table table, Object... arguments) {
        return partitions.call(
                table.game(),
                (redis, names) -> script.run(redis, List.of(rows(names, table), deadlines(names, table)), arguments));
    }

    private CompletableFuture<List<Stored>> reread(Table table, Stored known) {
        return run(REREAD, table, known.key(), known.version()).thenApply(row -> {
            if (row.isEmpty()) {
                longRecords.invalidate(new Place(table, known.key()));
                return List.of();
            }
            Stored found = stored(known.key(), row);
            return List.of(
                    found.version() == known.version()
                            ? new Stored(known.key(), known.document(), known.version(), found.deadline())
                            : remember(table, found));
        });
    }

    private Stored remember(Table table, Stored stored) {
        if (stored.value().length() >= LONG_RECORD) {
            longRecords.put(new Place(table, stored.key()), stored);
        }
        return stored;
    }

    private static String rows(RedisNames names, Table table) {
        return names.key("rows:" + table.game() + ":" + table.name());
    }

    private static String deadlines(RedisNames names, Table table) {
        return names.key("deadlines:" + table.game() + ":" + table.name());
    }

    private static String feed(String tableName) {
        return "changes:" + tableName;
    }

    private static Stored stored(String key, String row) {
        String[] parts = row.split(" ", 3);
        return new Stored(
                key,
                JsonDocument.of(parts[2]),
                Long.parseLong(parts[0]),
                Instant.ofEpochMilli(Long.parseLong(parts[1])));
    }

    /** JSON is never empty and holds no NUL. A key may be anything, so it comes last. */
    private static Change change(String tableName, String message) {
        String[] parts = message.split("\0", 5);
        return new Change(
                new Table(parts[1], tableName),
                parts[4],
                parts[2].isEmpty() ? null : JsonDocument.of(parts[2]),
                parts[3].isEmpty() ? null : JsonDocument.of(parts[3]),
                Long.parseLong(parts[0]));
    }
}

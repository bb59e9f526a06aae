package dev.rejoin.contracts.api;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.error.Refusal;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The {@code limit} and {@code after} of a list request. A cursor holds the last item's place in a total order, never
 * an offset, so items that come and go between pages are neither skipped nor repeated.
 */
public record Paging(int limit, @Nullable String after) {
    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 1000;

    public static Paging of(@Nullable Integer limit, @Nullable String after) {
        return new Paging(limit == null ? DEFAULT_LIMIT : InputChecks.range("limit", limit, 1, MAX_LIMIT), after);
    }

    /** The place that the cursor holds, or null on the first page. */
    public <P> @Nullable P place(Class<P> type) {
        if (after == null) {
            return null;
        }
        try {
            P place = Json.read(Base64.getUrlDecoder().decode(after), type);
            // The round trip refuses what merely parses, such as another list's cursor.
            if (place != null && cursor(place).equals(after) && isUsable(place)) {
                return place;
            }
        } catch (IllegalArgumentException | JacksonException e) {
            throw badCursor();
        }
        throw badCursor();
    }

    public long afterId() {
        return requireNonNullElse(place(Long.class), 0L);
    }

    /** For a list that has the newest first. */
    public long beforeId() {
        return requireNonNullElse(place(Long.class), Long.MAX_VALUE);
    }

    /** How many rows to fetch: one more than the limit shows whether a next page exists. */
    public int rowsToFetch() {
        return limit == Integer.MAX_VALUE ? limit : limit + 1;
    }

    /** Makes the page of rows that follow the cursor, in order. */
    public <T> Page<T> page(List<T> rows, Function<T, Object> placeOf) {
        if (rows.size() <= limit) {
            return Page.whole(rows);
        }
        return new Page<>(List.copyOf(rows.subList(0, limit)), cursor(placeOf.apply(rows.get(limit - 1))));
    }

    /** Pages a list that is held whole, in the order of a unique key. */
    public <T, K extends Comparable<K>> Page<T> slice(Collection<T> all, Class<K> keyType, Function<T, K> keyOf) {
        K last = place(keyType);
        return page(
                all.stream()
                        .filter(item -> last == null || keyOf.apply(item).compareTo(last) > 0)
                        .sorted(Comparator.comparing(keyOf))
                        .limit(rowsToFetch())
                        .toList(),
                keyOf::apply);
    }

    public static Refusal badCursor() {
        return Refusal.invalid("'after' is not a cursor of this list. Pass the 'next' of the page before, unchanged.");
    }

    /** Anyone can write a cursor. A null that the place does not declare, or a NUL, would fail the list's query. */
    private static boolean isUsable(Object place) {
        JsonNode tree = Json.mapper().valueToTree(place);
        return !hasNul(tree)
                && (!place.getClass().isRecord()
                        || Arrays.stream(place.getClass().getRecordComponents())
                                .allMatch(part -> !tree.path(part.getName()).isNull()
                                        || part.getAnnotatedType().isAnnotationPresent(Nullable.class)));
    }

    private static boolean hasNul(JsonNode node) {
        return node.isString()
                ? node.asString().indexOf('\0') >= 0
                : node.valueStream().anyMatch(Paging::hasNul);
    }

    private static String cursor(Object place) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.bytes(place));
    }
}

package dev.rejoin.contracts.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rejoin.contracts.error.Refusal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
    record Place(String name, long id, @Nullable String note) {}

    @Property(seed = "1", tries = 300)
    void itemsThatStayAreSeenOnceWhileOthersComeAndGo(
            @ForAll @Size(max = 40) Set<@IntRange(max = 100) Integer> halves,
            @ForAll @IntRange(min = 1, max = 7) int limit,
            @ForAll Random random) {
        List<Integer> staying = halves.stream().map(half -> half * 2).sorted().toList();
        List<Integer> seen = new ArrayList<>();
        String after = null;
        do {
            Set<Integer> all = new HashSet<>(staying);
            random.ints(5, 0, 100).forEach(half -> all.add(half * 2 + 1));
            Page<Integer> page = Paging.of(limit, after).slice(all, Integer.class, item -> item);
            assertThat(page.items()).hasSizeLessThanOrEqualTo(limit);
            seen.addAll(page.items());
            after = page.next();
        } while (after != null);

        assertThat(seen).isSorted().doesNotHaveDuplicates().containsAll(staying);
    }

    @Property(seed = "2", tries = 500)
    void anyTextIsACursorOrIsRefused(@ForAll String text, @ForAll boolean encode) {
        Throwable failure =
                catchThrowable(() -> Paging.of(1, encode ? cursor(text) : text).place(Place.class));
        assertThat(failure).isInstanceOf(Refusal.class).hasMessageContaining("'after' is not a cursor");
    }

    @Test
    void aFullLastPageHasNoNext() {
        assertThat(Paging.of(2, null).page(List.of(1, 2), item -> item)).isEqualTo(new Page<>(List.of(1, 2), null));
    }

    @Test
    void aCursorIsSafeInAUrlAndGivesItsPlaceBack() {
        Place place = new Place("Grüße? 🛹 >>> \\u0000", Long.MAX_VALUE, null);
        String next =
                Paging.of(1, null).page(List.of(place, place), item -> item).next();

        assertThat(next).matches("[A-Za-z0-9_-]+");
        assertThat(Paging.of(1, next).place(Place.class)).isEqualTo(place);
        assertThatThrownBy(() -> Paging.of(1, next).afterId()).isInstanceOf(Refusal.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "7",
                "{}",
                "{\"name\":\"a\",\"id\":1}",
                "{\"name\":null,\"id\":1,\"note\":null}",
                "{\"name\":\"\\u0000\",\"id\":1,\"note\":null}"
            })
    void aCursorThatNoPageGaveIsRefused(String json) {
        assertThatThrownBy(() -> Paging.of(1, cursor(json)).place(Place.class)).isInstanceOf(Refusal.class);
    }

    @Test
    void theLimitHasADefaultAndBounds() {
        assertThat(Paging.of(null, null).limit()).isEqualTo(100);
        assertThat(Paging.of(1000, null).rowsToFetch()).isEqualTo(1001);
        assertThat(new Paging(Integer.MAX_VALUE, null).rowsToFetch()).isPositive();
        assertThatThrownBy(() -> Paging.of(0, null)).hasMessage("'limit' must be from 1 to 1000, not 0.");
        assertThatThrownBy(() -> Paging.of(1001, null)).isInstanceOf(Refusal.class);
    }

    private static String cursor(String json) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
    }
}

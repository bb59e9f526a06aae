package dev.rejoin.lobby.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rejoin.contracts.error.Refusal;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ServerFilterPropertiesTest {
    private static final Map<String, String> ROW = Map.of("one", "1", "two", "2");

    /** A filter, and its truth as a number: 0 false, 1 unknown, 2 true. AND is then min, and OR max. */
    record Known(String text, int truth) {}

    @Property(seed = "1", tries = 500)
    void logicHasThreeValues(@ForAll("conditions") Known known) {
        assertThat(ServerFilter.parse(known.text(), 10_000).matches(ROW::get)).isEqualTo(known.truth() == 2);
        assertThat(ServerFilter.parse("not (" + known.text() + ")", 10_000).matches(ROW::get))
                .isEqualTo(known.truth() == 0);
    }

    @Property(seed = "2", tries = 2000)
    void likeAgreesWithARegularExpression(
            @ForAll("patterns") String pattern, @ForAll("texts") String text, @ForAll("paddings") String padding) {
        boolean expected = text.matches("(?iu)" + pattern.replace("%", ".*").replace('_', '.'));

        assertThat(new LikePattern(padding + pattern, '%', '_').matches(padding + text))
                .isEqualTo(expected);
    }

    @Property(seed = "3", tries = 2000)
    void anyTextIsAFilterOrAMistakeWithAPosition(@ForAll("soup") String text) {
        Throwable thrown = catchThrowable(() -> ServerFilter.parse(text, 511).matches(ROW::get));

        if (thrown != null) {
            assertThat(thrown).isInstanceOf(Refusal.class).hasMessageMatching("(?s).* at character [0-9]+: .*");
        }
    }

    @Property(seed = "4", tries = 500)
    void anEscapedStringFindsItself(@ForAll String name) {
        assertThat(ServerFilter.parse("name = '" + name.replace("'", "''") + "'", 10_000)
                        .matches(key -> name))
                .isTrue();
    }

    @Property(seed = "5", tries = 500)
    void anUnescapedNameFindsItself(@ForAll("names") String name) {
        ServerFilter filter = ServerFilter.parse("(one = 1) AND (name like '" + name + "')", 511);

        assertThat(filter.matches(Map.of("one", "1", "name", name)::get)).isTrue();
        assertThat(filter.matches(Map.of("one", "1", "name", "another")::get)).isFalse();
    }

    @Provide
    Arbitrary<Known> conditions() {
        Arbitrary<Known> leaves = Arbitraries.of(
                new Known("one < two", 2),
                new Known("one + 1 <> two", 0),
                new Known("gone = 1", 1),
                new Known("gone is null", 2),
                new Known("gone like '%'", 1));
        return Arbitraries.recursive(
                () -> leaves,
                part -> Combinators.combine(part, part, Arbitraries.integers().between(0, 2))
                        .as((a, b, form) -> switch (form) {
                            case 0 ->
                                new Known("(" + a.text() + " AND " + b.text() + ")", Math.min(a.truth(), b.truth()));
                            case 1 ->
                                new Known("(" + a.text() + " || " + b.text() + ")", Math.max(a.truth(), b.truth()));
                            default -> new Known("not " + a.text(), 2 - a.truth());
                        }),
                0,
                4);
    }

    @Provide
    Arbitrary<String> patterns() {
        return joined("", 6, "a", "É", "🛹", "%", "%", "_");
    }

    @Provide
    Arbitrary<String> texts() {
        return joined("", 6, "A", "é", "🛹");
    }

    /** Moves the pattern across the end of a word of the state. */
    @Provide
    Arbitrary<String> paddings() {
        return Arbitraries.of(0, 60, 62, 63, 64, 126).map("x"::repeat);
    }

    @Provide
    Arbitrary<String> soup() {
        return joined(
                "", 14, "one", " ", "'", "\"", "(", ")", "[", "]", "=", "<", "!", "-", "/", "0", ".", " and ", " not ",
                " like ", " is ", "null", "&", "🛹", "\0");
    }

    @Provide
    Arbitrary<String> names() {
        return joined(" ", 4, "Tony's", "rockin'", "'n'", "park", "[X]", "O'Neil's");
    }

    private static Arbitrary<String> joined(String between, int most, String... parts) {
        return Arbitraries.of(parts).list().ofMaxSize(most).map(list -> String.join(between, list));
    }
}

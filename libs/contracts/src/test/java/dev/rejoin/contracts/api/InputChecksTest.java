package dev.rejoin.contracts.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.session.ClientKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class InputChecksTest {
    private static final InputChecks.PairLimits PAIRS = new InputChecks.PairLimits(2, 3, 4);

    @Test
    void lengthsCountCodePoints() {
        assertThat(InputChecks.line("name", "🛹🛹é", 3)).isEqualTo("🛹🛹é");
        assertRefused(() -> InputChecks.line("name", "🛹🛹🛹🛹", 3), "'name' may have 3 characters, and has 4.");
    }

    @Test
    void onlyAnOptionalLineMayBeBlankOrAbsent() {
        assertThat(InputChecks.optionalLine("note", null, 3)).isNull();
        assertThat(InputChecks.optionalLine("note", "", 3)).isEmpty();
        assertRefused(() -> InputChecks.line("name", null, 3), "'name' is required.");
        assertRefused(() -> InputChecks.text("text", " \n", 3), "'text' must not be empty.");
    }

    @Test
    void controlCharactersAreRefusedButAnOldGamesLettersPass() {
        assertThat(InputChecks.text("text", "a\r\n\tb", 9)).isEqualTo("a\r\n\tb");
        assertThat(InputChecks.line("name", "a\u0099", 9)).isEqualTo("a\u0099");
        assertRefused(() -> InputChecks.line("name", "a\nb", 9), "U+000A");
        assertRefused(() -> InputChecks.text("text", "a\0", 9), "U+0000");
        assertRefused(() -> InputChecks.optionalLine("note", "a" + (char) 0xd83d, 9), "U+D83D");
    }

    @Test
    void numbersListsAndChoicesNameWhatIsAllowed() {
        assertThat(InputChecks.range("port", 9, 1, 9)).isEqualTo(9);
        assertThat(InputChecks.choice("client", "game", List.of(ClientKind.values())))
                .isEqualTo(ClientKind.GAME);
        assertRefused(() -> InputChecks.profileId("to", 0), "'to' must be from 1 to 2147483647, not 0.");
        assertRefused(() -> InputChecks.list("ids", List.of(1, 2, 3), 1, 2), "1 to 2 items, not 3");
        assertRefused(() -> InputChecks.list("ids", Arrays.asList(1, null), 1, 2), "'ids[1]' must not be null");
        assertRefused(
                () -> InputChecks.choice("client", "GAME", List.of(ClientKind.values())),
                "one of game, server, companion, not 'GAME'");
    }

    @Test
    void pairsMergeAndAreCountedAfterwards() {
        Map<String, String> current = Map.of("a", "1", "b", "2");
        Map<String, String> changes = new HashMap<>(Map.of("c", "3"));
        assertRefused(() -> InputChecks.pairs("data", current, changes, PAIRS), "may have 2 pairs, and would have 3");

        changes.put("a", null);
        assertThat(InputChecks.pairs("data", current, changes, PAIRS)).isEqualTo(Map.of("b", "2", "c", "3"));
        assertThat(InputChecks.pairs("data", current, null, PAIRS)).isEqualTo(current);
        assertRefused(() -> InputChecks.pairs("data", current, Map.of("", "1"), PAIRS), "empty key");
        assertRefused(() -> InputChecks.pairs("data", current, Map.of("long", "1"), PAIRS), "'data key' may have 3");
        assertRefused(() -> InputChecks.pairs("data", current, Map.of("a", "12345"), PAIRS), "'data.a' may have 4");
    }

    @Property(seed = "1", tries = 500)
    void aQuoteIsShortAndFitForALogLine(@ForAll char[] characters) {
        String quoted = InputChecks.quote(new String(characters));

        assertThat(quoted.codePointCount(0, quoted.length())).isLessThanOrEqualTo(69);
        assertThat(quoted.chars()).noneMatch(Character::isISOControl);
        assertThat(UTF_8.newEncoder().canEncode(quoted)).isTrue();
    }

    private static void assertRefused(ThrowingCallable check, String detail) {
        assertThatThrownBy(check)
                .hasMessageContaining(detail)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID));
    }
}

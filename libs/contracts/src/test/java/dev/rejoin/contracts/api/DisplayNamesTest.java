package dev.rejoin.contracts.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.Refusal;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class DisplayNamesTest {
    @Test
    void honestNamesPassUnchanged() {
        for (String name : List.of(
                "Tony Hawk",
                "-",
                "Zoe\u0308",
                "李小龍",
                "김연아",
                "שלום",
                "علی\u200cرضا",
                "สม\u200bชาย",
                "हिन्दी",
                "\u2764\ufe0f",
                "👩\u200d👩\u200d👧",
                "🇸🇪",
                "🏴\udb40\udc67\udb40\udc62\udb40\udc73\udb40\udc63\udb40\udc74\udb40\udc7f",
                "\ud83e\udee8")) {
            assertThat(InputChecks.name("name", name, 31)).isEqualTo(name);
        }
    }

    @Test
    void blanksAtTheEndsAreTrimmedAndDoNotCount() {
        assertThat(InputChecks.name("name", " \u00a0\u200bAnn\u3164\u3000\u200e ", 3))
                .isEqualTo("Ann");
    }

    @Test
    void invisibleAndTurningNamesAreRefused() {
        for (String name : List.of(
                " ",
                "\u200b",
                "\u3164",
                "\u2800\uffa0",
                "\u200d\ufe0f",
                "\u0301",
                "\u00ad\u0085",
                "\udb40\udc67",
                "\u202eAnn",
                "Ann\u2067",
                "A\u200fnn",
                "A\u2028nn")) {
            assertThatThrownBy(() -> InputChecks.name("name", name, 31))
                    .as(name)
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("'name' must");
        }
    }

    @Property(seed = "15")
    void aMendedNameIsAcceptedAsItIs(
            @ForAll @Chars({'a', ' ', 0x200b, 0x200d, 0x200f, 0x202e, 0x3164, 0x301}) String name) {
        assertThat(DisplayNames.sanitized(name).isPresent()).isEqualTo(name.contains("a"));
        DisplayNames.sanitized(name)
                .ifPresent(mended -> assertThat(InputChecks.name("name", mended, Integer.MAX_VALUE))
                        .isEqualTo(mended));
    }
}

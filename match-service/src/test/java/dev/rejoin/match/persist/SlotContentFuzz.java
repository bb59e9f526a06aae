package dev.rejoin.match.persist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.util.List;

/** Persistent data that is read and written as pairs. */
final class SlotContentFuzz {
    private SlotContentFuzz() {}

    static List<Target> targets() {
        return List.of(Target.ofText(
                "persistent-pairs", SlotContentFuzz::merge, "\\a\\1\\b\\2\0junk" + Sample.GAP + "\\b\\3\\c\\4"));
    }

    /** A merge changes the keys that it names, and no other. */
    private static boolean merge(Sample sample) {
        SlotContent old = new SlotContent(sample.part(0).latin1(), 1);
        SlotContent changes = new SlotContent(sample.part(1).latin1(), 1);
        SlotContent merged = new SlotContent(old.mergedWith(changes.data()), 1);
        assertThat(merged.data().length()).isLessThanOrEqualTo(sample.length() + 2);
        assertThat(merged.mergedWith(changes.data())).isEqualTo(merged.data());
        for (String key : List.of("a", "b", "c")) {
            SlotContent changed = changes.only(List.of(key));
            assertThat(merged.only(List.of(key)))
                    .isEqualTo(changed.data().isEmpty() ? old.only(List.of(key)) : changed);
        }
        return !merged.data().isEmpty();
    }
}

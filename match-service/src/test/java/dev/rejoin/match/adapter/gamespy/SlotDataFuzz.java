package dev.rejoin.match.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.util.List;

/** Persistent data that is read and written as pairs. */
final class SlotDataFuzz {
    private SlotDataFuzz() {}

    static List<Target> targets() {
        return List.of(Target.ofText(
                "persistent-pairs", SlotDataFuzz::merge, "\\a\\1\\b\\2\0junk" + Sample.GAP + "\\b\\3\\c\\4"));
    }

    /** A merge changes the keys that it names, and no other. */
    private static boolean merge(Sample sample) {
        String old = sample.part(0).latin1();
        String changes = sample.part(1).latin1();
        String merged = SlotData.merged(old, changes);
        assertThat(merged.length()).isLessThanOrEqualTo(sample.length() + 2);
        assertThat(SlotData.merged(merged, changes)).isEqualTo(merged);
        for (String key : List.of("a", "b", "c")) {
            String changed = SlotData.only(changes, List.of(key));
            assertThat(SlotData.only(merged, List.of(key)))
                    .isEqualTo(changed.isEmpty() ? SlotData.only(old, List.of(key)) : changed);
        }
        return !merged.isEmpty();
    }
}

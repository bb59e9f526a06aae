package dev.rejoin.wire.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BackslashPairsTest {
    @Test
    void keepsOrderRepeatsAndEmptyValues() {
        BackslashPairs pairs = BackslashPairs.parse("\\nr\\\\nick\\a\\nick\\\u00ff\\id\\-7\\big\\2147483648\\final\\");
        assertThat(pairs.command()).isEqualTo("nr");
        assertThat(pairs.all("nick")).containsExactly("a", "\u00ff");
        assertThat(pairs.toMap()).containsEntry("nick", "a").containsEntry("final", "");
        assertThat(pairs.integer("id")).contains(-7);
        assertThat(pairs.integer("big")).isEmpty();
        assertThat(BackslashPairs.decode(pairs.encode())).isEqualTo(pairs);
    }

    @Property(seed = "1", tries = 300)
    void noValueCanPoseAsAKey(@ForAll String value) {
        BackslashPairs read = BackslashPairs.decode(
                BackslashPairs.of("msg", value + "\\id\\9\0").with("id", 1).message());
        assertThat(read.list()).extracting(BackslashPairs.Pair::key).containsExactly("msg", "id", "final");
        assertThat(read.get("msg").orElseThrow()).doesNotContain("\0");
    }
}

package dev.rejoin.wire.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PairsTest {
    @Test
    void keepsOrderRepeatsAndEmptyValues() {
        Pairs pairs = Pairs.parse("\\nr\\\\nick\\a\\nick\\\u00ff\\id\\-7\\big\\2147483648\\final\\");
        assertThat(pairs.command()).isEqualTo("nr");
        assertThat(pairs.all("nick")).containsExactly("a", "\u00ff");
        assertThat(pairs.toMap()).containsEntry("nick", "a").containsEntry("final", "");
        assertThat(pairs.integer("id")).contains(-7);
        assertThat(pairs.integer("big")).isEmpty();
        assertThat(Pairs.decode(pairs.encode())).isEqualTo(pairs);
    }

    @Property(seed = "1", tries = 300)
    void noValueCanPoseAsAKey(@ForAll String value) {
        Pairs read =
                Pairs.decode(Pairs.of("msg", value + "\\id\\9\0").with("id", 1).message());
        assertThat(read.list()).extracting(Pairs.Pair::key).containsExactly("msg", "id", "final");
        assertThat(read.get("msg").orElseThrow()).doesNotContain("\0");
    }
}

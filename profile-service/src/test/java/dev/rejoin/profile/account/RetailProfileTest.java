package dev.rejoin.profile.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class RetailProfileTest {
    @Test
    void aNickIsLatin1WithoutSeparators() {
        assertThat(RetailProfile.nickOf("Zoë\\🛹@Ω ")).isEqualTo("Zoë/?_?");
    }

    @Test
    void anyNameGivesANickThatAClientCanHold() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            int[] letters = random.ints(random.nextInt(60), 0, random.nextBoolean() ? 128 : 0x20000)
                    .toArray();
            assertThat(RetailProfile.nickOf(new String(letters, 0, letters.length)))
                    .matches("[\\x00-\\xff]{0,30}")
                    .doesNotContain("\\", "@");
        }
    }
}

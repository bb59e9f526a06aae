package dev.rejoin.profile.account;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;

class Argon2HashesTest {
    private final Argon2Hashes hashes = new Argon2Hashes(1);

    @Test
    void hashesThatLibsodiumMadeForEarlierVersionsAreStillRead() {
        String first =
                "$argon2id$v=19$m=19456,t=2,p=1$OMjcHXWuwJTyjHgdKQ4Kbw$jsdiZK3k6jn+6WhRqYWb30MqXeuheAmGOobpNKi/xpI";
        String second =
                "$argon2id$v=19$m=19456,t=2,p=1$BHu/lnb/xqI6E8rPQT0NyA$wnhf2Wm6poEfT1PGtgV5WQTJckp5gbhuln8zxhMSeIg";

        assertThat(hashes.matches("pässword 🛹", first)).isTrue();
        assertThat(hashes.matches("pässword 🛹\0", first)).isFalse();
        assertThat(hashes.matches("a\0b", second)).isTrue();
        assertThat(hashes.matches("a", second)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"16, 32, 1, 67, 1", "16, 64, 1, 64, 3", "16, 8, 1, 64, 1", "8, 32, 1, 64, 1", "16, 32, 2, 64, 1"})
    void aHashOfOtherParametersIsStillRead(int saltBytes, int hashBytes, int lanes, int memoryKib, int iterations) {
        String hash = new Argon2PasswordEncoder(saltBytes, hashBytes, lanes, memoryKib, iterations).encode("secret");
        assertThat(hashes.matches("secret", hash)).isTrue();
        assertThat(hashes.matches("Secret", hash)).isFalse();
    }

    @Test
    void aSecondHashUsesTheMemoryOfTheFirst() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        hashes.encode("first");
        long before = threads.getCurrentThreadAllocatedBytes();
        hashes.encode("second");
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 20);
    }
}

package dev.rejoin.profile.account;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;

class Argon2HashesTest {
    private final Argon2Hashes inJava = new Argon2Hashes(1, Optional::empty);
    private final Argon2Hashes withSodium = new Argon2Hashes(1, Sodium::load);

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            architectures = {"amd64", "aarch64"})
    void sodiumLoadsAndTakesOurParameters() {
        assertThat(Sodium.load().orElseThrow().argon2id(new byte[32], new byte[8], new byte[16], 19 * 1024, 2, 1))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "pässword 🛹", "a\0b"})
    void eachReadsTheOthersHashes(String password) {
        String fromJava = inJava.encode(password);
        assertThat(withSodium.matches(password, fromJava)).isTrue();
        assertThat(withSodium.matches(password + "\0", fromJava)).isFalse();
        assertThat(inJava.matches(password, withSodium.encode(password))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"16, 32, 1, 67, 1", "16, 64, 1, 64, 3", "16, 8, 1, 64, 1", "8, 32, 1, 64, 1", "16, 32, 2, 64, 1"})
    void aHashOfOtherParametersIsStillRead(int saltBytes, int hashBytes, int lanes, int memoryKib, int iterations) {
        String hash = new Argon2PasswordEncoder(saltBytes, hashBytes, lanes, memoryKib, iterations).encode("secret");
        assertThat(withSodium.matches("secret", hash)).isTrue();
        assertThat(withSodium.matches("Secret", hash)).isFalse();
    }

    @Test
    void aSecondHashInJavaUsesTheMemoryOfTheFirst() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        inJava.encode("first");
        long before = threads.getCurrentThreadAllocatedBytes();
        inJava.encode("second");
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 20);
    }
}

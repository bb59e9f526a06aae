package dev.rejoin.profile.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.testkit.ManualTime;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;

class PasswordHasherTest {
    private static final InetAddress FLOODER = IpAddresses.parseIp("192.0.2.1").orElseThrow();
    private static final InetAddress PLAYER = IpAddresses.parseIp("192.0.2.2").orElseThrow();

    private final ManualTime time = new ManualTime();
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final Limits limits = new Limits(new StandardEnvironment());
    private final PasswordHasher work = new PasswordHasher(
            new StaticListableBeanFactory().getBeanProvider(PasswordEncoder.class),
            limits,
            new RateLimiter(limits, time),
            time,
            meters);

    @AfterEach
    void stop() {
        work.close();
    }

    @Test
    void hashesWithSaltedArgon2id() {
        String hash = work.hash("pässword 🛹");
        assertThat(hash).startsWith("$argon2id$v=19$m=19456,t=2,p=1$").isNotEqualTo(work.hash("pässword 🛹"));
        assertThat(work.matches("pässword 🛹", hash)).isTrue();
        assertThat(work.matches("password 🛹", hash)).isFalse();
        assertThat(work.matches("pässword 🛹", "no hash")).isFalse();
    }

    @Test
    void itsHashesAreThoseOfSpringsEncoder() {
        PasswordEncoder spring = new Argon2PasswordEncoder(8, 16, 2, 64, 3);
        assertThat(spring.matches("pässword 🛹", work.hash("pässword 🛹"))).isTrue();
        assertThat(work.matches("pässword 🛹", spring.encode("pässword 🛹"))).isTrue();
    }

    @Test
    void aFloodIsRefusedAndWhatHasWaitedTooLongIsNotCarriedOut() {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        List<CompletableFuture<Boolean>> flood = Stream.generate(() -> work.submit(FLOODER, gate::join))
                .limit(300)
                .toList();
        CompletableFuture<Boolean> other = work.submit(PLAYER, gate::join);

        assertThat(flood.stream().filter(CompletableFuture::isCompletedExceptionally))
                .hasSizeBetween(194, 200);
        assertThat(other).isNotDone();
        assertThat(meters.get("rejoin.passwords.waiting").gauge().value()).isBetween(94.0, 101.0);

        time.advanceSeconds(9);
        gate.complete(true);
        assertThatThrownBy(flood.get(99)::join)
                .hasCauseInstanceOf(Refusal.class)
                .hasMessageContaining("waiting");
        assertThat(work.submit(PLAYER, gate::join).join()).isTrue();
    }
}

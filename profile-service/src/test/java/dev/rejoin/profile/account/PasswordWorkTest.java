package dev.rejoin.profile.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.testkit.ManualTime;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.security.crypto.password.PasswordEncoder;

class PasswordWorkTest {
    private final ManualTime time = new ManualTime();
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final PasswordWork work = new PasswordWork(
            new StaticListableBeanFactory().getBeanProvider(PasswordEncoder.class),
            new Limits(new StandardEnvironment()),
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
    }

    @Test
    void aFloodIsRefusedAndWhatHasWaitedTooLongIsNotCarriedOut() {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        List<CompletableFuture<Boolean>> requests = new ArrayList<>();
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> {
            for (int i = 0; i < 300; i++) {
                requests.add(work.submit(gate::join));
            }
        });
        assertThat(refusal.code()).isEqualTo(Code.UNAVAILABLE);
        assertThat(meters.get("rejoin.passwords.waiting").gauge().value()).isEqualTo(200);
        time.advanceSeconds(9);
        gate.complete(true);
        assertThatThrownBy(requests.get(requests.size() - 1)::join)
                .hasCauseInstanceOf(Refusal.class)
                .hasMessageContaining("waiting");
        assertThat(work.submit(gate::join).join()).isTrue();
    }
}

package dev.rejoin.platform.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.TestSettings;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimiterTest {
    private static final Rate RATE = Rate.CHAT_PER_ACCOUNT;
    private static final InetAddress HOME = ip("192.0.2.1");

    private final ManualTime time = new ManualTime();
    private final RateLimiter limiter = limiter("3/30s");

    @Test
    void aRefusalSaysWhenToComeBack() {
        assertThat(taken(HOME, 3)).isEqualTo(3);
        time.advance(Duration.ofMillis(2500));

        Refusal refusal = catchThrowableOfType(Refusal.class, () -> limiter.take(RATE, HOME));
        assertThat(refusal.code()).isEqualTo(ErrorCode.RATE_LIMITED);
        assertThat(refusal.detail()).contains("chat-per-account is 3 in 30 s");
        assertThat(refusal.headers()).containsEntry("Retry-After", "8");
        time.advanceSeconds(8);
        assertThat(taken(HOME, 3)).isOne();
    }

    @Test
    void anAmountIsTakenWholeOrNotAtAll() {
        assertThat(limiter.tryTake(RATE, HOME, 2)).isTrue();
        assertThat(limiter.tryTake(RATE, HOME, 2)).isFalse();
        assertThat(granted(HOME, 9)).isOne();
    }

    @Test
    void aClockThatIsSetBackLocksNobodyOut() {
        granted(HOME, 3);
        time.skip(Duration.ofHours(-1));
        assertThat(granted(HOME, 9)).isEqualTo(3);
    }

    @Test
    void restingSavesUpNoMoreThanTheAllowance() {
        granted(HOME, 1);
        time.advanceSeconds(29);
        assertThat(granted(HOME, 9)).isEqualTo(3);
    }

    @Test
    void ratesAndSubscribersAreCountedApart() {
        assertThat(granted(ip("2001:db8::1"), 9)).isEqualTo(3);
        assertThat(granted(ip("2001:db8::2"), 9)).isZero();
        assertThat(granted(ip("2001:db8:1::1"), 9)).isEqualTo(3);
        assertThat(limiter.tryTake(Rate.STUN_PER_ADDRESS, ip("2001:db8::1"))).isTrue();
    }

    @Test
    void anExemptAddressNeitherUsesUpNorRefillsAKey() {
        InetAddress exempt = ip("10.1.2.3");
        assertThat(granted(exempt, 9)).isEqualTo(9);
        IntStream.range(0, 9).forEach(turn -> limiter.take(RATE, "ann", exempt));
        IntStream.range(0, 3).forEach(turn -> limiter.take(RATE, "ann", HOME));
        limiter.giveBack(RATE, "ann", exempt);

        assertThatThrownBy(() -> limiter.take(RATE, "ann", ip("192.0.2.2"))).isInstanceOf(Refusal.class);
    }

    @Test
    void givingBackRestoresAUseButNoMoreThanTheAllowance() {
        limiter.giveBack(RATE, IpAddresses.subscriber(HOME), HOME);
        assertThat(taken(HOME, 9)).isEqualTo(3);
        limiter.giveBack(RATE, IpAddresses.subscriber(HOME), HOME);
        assertThat(taken(HOME, 9)).isOne();
    }

    @Test
    void racersGetNoMoreThanTheAllowance() {
        assertThat(Race.run(16, runner -> limiter.tryTake(RATE, HOME)))
                .filteredOn(granted -> granted)
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"999999999/1s", "1/99999h", "999999999/99999h"})
    void everyAllowanceThatCanBeSetWorks(String allowance) {
        RateLimiter extreme = limiter(allowance);
        assertThat(extreme.tryTake(RATE, HOME)).isTrue();
        time.skip(Duration.ofHours(99_999));
        assertThat(extreme.tryTake(RATE, HOME)).isTrue();
    }

    private RateLimiter limiter(String allowance) {
        return new RateLimiter(
                new Limits(
                        TestSettings.of(Map.of(Limits.setting(RATE), allowance, "rejoin.limits.exempt", "10.0.0.0/8"))),
                time);
    }

    private long granted(InetAddress from, int tries) {
        return IntStream.range(0, tries)
                .filter(turn -> limiter.tryTake(RATE, from))
                .count();
    }

    private boolean isTaken(InetAddress from) {
        return catchThrowableOfType(Refusal.class, () -> limiter.take(RATE, from)) == null;
    }

    private long taken(InetAddress from, int tries) {
        return IntStream.range(0, tries).filter(turn -> isTaken(from)).count();
    }

    private static InetAddress ip(String text) {
        return IpAddresses.parseIp(text).orElseThrow();
    }
}

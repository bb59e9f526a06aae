package dev.rejoin.platform.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.testkit.TestSettings;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class LimitsTest {
    @Test
    void aSettingChangesOnlyItsOwnLimit() {
        Limits limits = new Limits(
                TestSettings.of(Map.of("rejoin.limits.chat-length", 80, "rejoin.limits.chat-per-account", "5/2h")));

        assertThat(limits.of(Limit.CHAT_LENGTH)).isEqualTo(80);
        assertThat(limits.of(Rate.CHAT_PER_ACCOUNT)).isEqualTo(new Limits.Allowance(5, Duration.ofHours(2)));
        assertThat(limits.of(Limit.NAME_LENGTH)).isEqualTo(Limit.NAME_LENGTH.byDefault());
        assertThat(limits.isExempt(InetAddress.getLoopbackAddress())).isFalse();
    }

    @Test
    void environmentVariablesSetLimitsToo() {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        "test-systemEnvironment",
                        Map.of("REJOIN_LIMITS_CHAT_LENGTH", "80", "REJOIN_LIMITS_EXEMPT", "10.0.0.0/8, 127.0.0.1")));
        Limits limits = new Limits(environment);

        assertThat(limits.of(Limit.CHAT_LENGTH)).isEqualTo(80);
        assertThat(limits.isExempt(InetAddress.getLoopbackAddress())).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "chat-length,0",
        "chat-length,-1",
        "chat-length,9999999999",
        "chat-length,long",
        "chat-per-account,30",
        "chat-per-account,0/1s",
        "chat-per-account,1/0s",
        "chat-per-account,1/1d",
        "exempt,lan"
    })
    void aWrongValueIsNamedWithItsSetting(String name, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Limits(TestSettings.of(Map.of("rejoin.limits." + name, value))))
                .withMessageContainingAll("rejoin.limits." + name, "'" + value + "'");
    }

    @Test
    void noTwoLimitsShareASetting() {
        assertThat(Stream.<Enum<?>>concat(Stream.of(Limit.values()), Stream.of(Rate.values()))
                        .map(Limits::setting))
                .doesNotHaveDuplicates();
    }
}

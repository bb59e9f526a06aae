package dev.rejoin.lobby.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.net.BindAddress;
import dev.rejoin.testkit.FakeResolver;
import dev.rejoin.testkit.TestSettings;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicAddressTest {
    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, '', 192.168.1.5,",
        "0.0.0.0, '', 127.0.0.1,",
        "0.0.0.0, '', 100.64.0.1,",
        "0.0.0.0, '', fd00::1,",
        "0.0.0.0, '', fec0::1,",
        "0.0.0.0, '', 0.1.2.3,",
        "0.0.0.0, '', 192.0.2.1, 192.0.2.1",
        "0.0.0.0, lan, 10.0.0.5, 10.0.0.5",
        "0.0.0.0, 198.51.100.7, 172.16.0.5, 198.51.100.7",
        "0.0.0.0, 198.51.100.7, 192.0.2.1, 192.0.2.1",
        "127.0.0.1, '', 127.0.0.1, 127.0.0.1",
        "127.0.0.1, 198.51.100.7, 127.0.0.1, 198.51.100.7"
    })
    void aPrivateAddressIsShownOnlyWhereItIsOfUse(String bind, String setting, String server, String shown) {
        assertThat(with(bind, setting)
                        .of(IpAddresses.parseIp(server).orElseThrow())
                        .map(IpAddresses::format))
                .isEqualTo(Optional.ofNullable(shown));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            home.example.org                            | ''               | 198.51.100.7
            192.168.1.2, 2001:db8::7, home.example.org  | ''               | 198.51.100.7
            192.168.1.2                                 | ''               | 192.168.1.5
            192.168.1.2, down.example.org               | ''               |
            192.0.2.1                                   | lan              | 192.168.1.5
            192.0.2.1                                   | home.example.org | 198.51.100.7
            192.0.2.1                                   | down.example.org |
            ''                                          | 10.0.0.1         | 10.0.0.1
            """)
    void rejoinsOwnAddressIsTheDefaultAndEitherMayBeAHostname(String general, String specific, String shown) {
        assertThat(with("0.0.0.0", Map.of("rejoin.public-address", general, PublicAddress.SETTING, specific))
                        .of(IpAddresses.parseIp("192.168.1.5").orElseThrow())
                        .map(IpAddresses::format))
                .isEqualTo(Optional.ofNullable(shown));
    }

    @Test
    void aWrongSettingIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> with("0.0.0.0", "192.0.2.1:27500"))
                .withMessageContaining(PublicAddress.SETTING);
    }

    private static PublicAddress with(String bind, String setting) {
        return with(bind, Map.of(PublicAddress.SETTING, setting));
    }

    private static PublicAddress with(String bind, Map<String, Object> settings) {
        return new PublicAddress(
                TestSettings.bind(PublicAddressProperties.class, settings),
                new FakeResolver().set("home.example.org", "198.51.100.7").publicAddresses(settings),
                BindAddress.resolve(bind));
    }
}

package dev.rejoin.contracts.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            192.168.0.0/16, 192.168.255.255, true
            192.168.0.0/16, 192.169.0.0,     false
            192.168.7.7/23, 192.168.6.0,     true
            192.168.7.7/23, 192.168.5.255,   false
            192.0.2.1,      192.0.2.1,       true
            192.0.2.1,      192.0.2.0,       false
            0.0.0.0/0,      203.0.113.9,     true
            0.0.0.0/0,      ::1,             false
            ::/0,           0.0.0.1,         false
            2001:db8::/32,  2001:db8:ffff::, true
            2001:db8::/32,  2001:db9::,      false
            10.0.0.0/8,     ::ffff:10.1.2.3, true
            """)
    void aRangeHoldsTheAddressesUnderItsPrefix(String range, String ip, boolean inside) {
        assertThat(AddressRanges.parse("setting", List.of("198.51.100.1", " " + range))
                        .contains(IpAddresses.parseIp(ip).orElseThrow()))
                .isEqualTo(inside);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "localhost", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/8/8", "::/129", "10/8"})
    void aWrongRangeIsNamedWithItsSetting(String range) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AddressRanges.parse("rejoin.x", List.of(range)))
                .withMessageStartingWith("rejoin.x: '" + range + "'");
    }
}

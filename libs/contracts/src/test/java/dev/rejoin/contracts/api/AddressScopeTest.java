package dev.rejoin.contracts.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressScopeTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            127.0.0.1,       MACHINE,  true
            ::1,             MACHINE,  true
            10.0.0.1,        NETWORK,  true
            100.127.255.255, NETWORK,  true
            169.254.0.1,     NETWORK,  true
            172.31.255.255,  NETWORK,  true
            192.168.0.1,     NETWORK,  true
            fd00::1,         NETWORK,  true
            fe80::1,         NETWORK,  true
            0.0.0.0,         MACHINE,  false
            0.1.2.3,         NETWORK,  false
            fec0::1,         NETWORK,  false
            1.0.0.0,         INTERNET, false
            100.128.0.0,     INTERNET, false
            172.32.0.0,      INTERNET, false
            2001:db8::1,     INTERNET, false
            """)
    void aReservedAddressIsNeitherPublicNorTrusted(String text, AddressScope scope, boolean ownNetwork) {
        InetAddress ip = IpAddresses.parseIp(text).orElseThrow();
        assertThat(AddressScope.of(ip)).isEqualTo(scope);
        assertThat(AddressScope.isOwnNetwork(ip)).isEqualTo(ownNetwork);
    }
}

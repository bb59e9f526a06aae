package dev.rejoin.contracts.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IpAddressesTest {
    @Property(seed = "1", tries = 300)
    void whatIsFormattedParsesBack(
            @ForAll @Size(16) byte[] bytes, @ForAll boolean ipv6, @ForAll @IntRange(max = 65_535) int port)
            throws UnknownHostException {
        InetAddress ip = InetAddress.getByAddress(Arrays.copyOf(bytes, ipv6 ? 16 : 4));

        assertThat(IpAddresses.parseIp(IpAddresses.format(ip))).contains(ip);
        assertThat(IpAddresses.parse(IpAddresses.format(ip, port))).contains(new InetSocketAddress(ip, port));
    }

    @Property(seed = "2", tries = 3000)
    void anyTextIsAnAddressOrIsNot(@ForAll @Chars({':', '.', '0', '1', 'f'}) @StringLength(max = 12) String text) {
        assertThat(IpAddresses.parse("[" + text + "]:1").map(InetSocketAddress::getAddress))
                .isEqualTo(IpAddresses.parseIp(text).filter(ip -> text.contains(":")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost:80",
                "192.0.2.1",
                "192.0.2.1:",
                "192.0.2.1:65536",
                "192.0.2.1:-1",
                "192.0.2.256:80",
                "192.0.2:80",
                "192.0.02.1:80",
                " 192.0.2.1:80",
                "192.0.2.1:80\n",
                "[192.0.2.1]:80",
                "2001:db8::1:80",
                "[fe80::1%1]:80",
                "[1::2::3]:80"
            })
    void onlyALiteralWithAPortParses(String text) {
        assertThat(IpAddresses.parse(text)).isEmpty();
    }

    @Test
    void aSubscriberIsAnIpv4AddressOrAnIpv6Network() {
        assertThat(subscriber("2001:db8::1"))
                .isEqualTo(subscriber("2001:db8::ffff:0:0:2"))
                .isNotEqualTo(subscriber("2001:db8:0:1::1"));
        assertThat(subscriber("192.0.2.1"))
                .isEqualTo(subscriber("::ffff:192.0.2.1"))
                .isNotEqualTo(subscriber("192.0.2.2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"::", "::1", "2001:db8::7", "2001:db8:0:1:1:1:1:1", "2001:db8::1:0:0:1", "2001:0:0:1::1"})
    void ipv6IsWrittenInItsShortForm(String text) {
        assertThat(IpAddresses.format(IpAddresses.parseIp(text).orElseThrow())).isEqualTo(text);
    }

    @Test
    void numbersInIpv6HaveNoExtraZeros() {
        assertThat(IpAddresses.parseIp("::0001")).isPresent();
        assertThat(IpAddresses.parseIp("0000:0000:0000:0000:0000:ffff:255.255.255.254"))
                .isPresent();
        assertThat(IpAddresses.parseIp("::00001")).isEmpty();
        assertThat(IpAddresses.parseIp("::ffff:192.0.2.010")).isEmpty();
    }

    @Test
    void aScopeIsLeftOut() throws UnknownHostException {
        InetAddress scoped = Inet6Address.getByAddress(
                null, IpAddresses.parseIp("fe80::1").orElseThrow().getAddress(), 3);
        assertThat(IpAddresses.format(scoped, 80)).isEqualTo("[fe80::1]:80");
    }

    private static String subscriber(String ip) {
        return IpAddresses.subscriber(IpAddresses.parseIp(ip).orElseThrow());
    }
}

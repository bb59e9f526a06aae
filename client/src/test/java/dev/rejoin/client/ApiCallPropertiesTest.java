package dev.rejoin.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ApiCallPropertiesTest {

    @Property(seed = "2004", tries = 500)
    void anyTextStaysInsideItsSegmentOrParameter(@ForAll String id, @ForAll String value) {
        URI uri = URI.create("http://a.localhost"
                + ApiCall.put("/v1/rooms/{}/x/{}", id, 7).query("q", value).target());

        assertThat(uri.getPath()).isEqualTo("/v1/rooms/" + id + "/x/7");
        assertThat(uri.getRawPath().split("/")).hasSize(6);
        assertThat(uri.getQuery()).isEqualTo("q=" + value);
        assertThat(uri.getRawQuery()).doesNotContain("&", "+");
    }

    @Property(seed = "2004", tries = 500)
    void addressesSurviveARoundTrip(
            @ForAll @Size(16) byte[] ip, @ForAll boolean v4, @ForAll @IntRange(max = 65535) int port) throws Exception {
        InetSocketAddress address =
                new InetSocketAddress(InetAddress.getByAddress(Arrays.copyOf(ip, v4 ? 4 : 16)), port);

        assertThat(ClientJson.MAPPER.convertValue(ClientJson.address(address), InetSocketAddress.class))
                .isEqualTo(address);
    }
}

package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProxySelector;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressingTest extends ClientFixture {

    @ParameterizedTest
    @ValueSource(
            strings = {"thug2.localhost", "anything.else.localhost", "THUG2.LocalHost", "thug2.localhost.", "localhost"
            })
    void reachesLocalhostNamesOnLoopbackWithTheirHostHeader(String host) {
        rejoin.script("GET /v1/motd", reply(200, "{'text':'Hello'}"));

        try (RejoinClient named =
                builder("http://" + host + ":" + rejoin.port()).build()) {
            assertThat(named.motd().text()).isEqualTo("Hello");
        }
        assertThat(rejoin.received().get(0).header("Host")).isEqualTo(host + ":" + rejoin.port());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/g/thug2", "/g/thug2/"})
    void keepsTheGamesPrefix(String prefix) {
        rejoin.script("GET /g/thug2/v1/motd", reply(200, "{'text':'Hello'}"));

        try (RejoinClient prefixed =
                builder("http://127.0.0.1:" + rejoin.port() + prefix).build()) {
            assertThat(prefixed.motd().text()).isEqualTo("Hello");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://localhost.example.com", "http://notlocalhost"})
    void leavesOtherNamesToTheSystem(String url) {
        assertThat(new LocalhostRoute().select(URI.create(url)))
                .isEqualTo(ProxySelector.getDefault().select(URI.create(url)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "thug2.localhost:8080",
                "ftp://a.localhost",
                "http:///v1",
                "http://a.localhost?x",
                "http://a:secret@a.localhost"
            })
    void refusesWhatIsNoGamesUrl(String url) {
        assertThatThrownBy(() -> builder(url))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("URL")
                .hasMessageNotContaining("secret");
    }
}

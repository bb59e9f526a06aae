package dev.rejoin.contracts.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.HttpServer;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.contracts.match.MatchClientConfiguration;
import dev.rejoin.testkit.Arrivals;
import dev.rejoin.testkit.FreePorts;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceAddressesTest {
    private final ManualTime time = new ManualTime();

    @Test
    void callsTakeTurnsAndPassOverAFailedReplicaForAWhile() {
        ServiceReplicas replicas =
                addresses("http://a:1/, http://b:1,https://c").of(App.MATCH);
        assertThat(firstChoices(replicas)).containsExactlyInAnyOrder("a", "b", "c", "a", "b", "c");

        ServiceReplicas.Attempts failing = replicas.attempts();
        assertThat(failing.next()).hasHost("a");
        failing.failed(false);
        assertThat(firstChoices(replicas)).containsOnly("b", "c");
        ServiceReplicas.Attempts all = replicas.attempts();
        assertThat(Stream.generate(all::next).limit(3)).containsExactlyInAnyOrderElementsOf(replicas.all());
        time.advanceSeconds(5);
        assertThat(firstChoices(replicas)).contains("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "match:8080", "http://a,", "http://a,b", "http://a/path", "http://a|b", "http://a:port"})
    void aWrongListNamesItsSetting(String list) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> addresses(list).of(App.MATCH))
                .withMessageContaining("REJOIN_SERVICES_MATCH");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://127.0.0.1:%1$d,http://127.0.0.1:%2$d", "http://127.0.0.1:%2$d,http://127.0.0.1:%1$d"})
    void theMatchClientGetsPastARefusedAndABrokenConnection(String order) throws IOException {
        Arrivals<String> calls = new Arrivals<>();
        AtomicInteger count = new AtomicInteger();
        HttpServer match = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        match.createContext("/", exchange -> {
            calls.accept(exchange.getRequestURI() + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            if (count.incrementAndGet() > 1) {
                exchange.sendResponseHeaders(204, -1);
            }
            exchange.close();
        });
        match.start();
        try {
            String list = String.format(Locale.ROOT, order, match.getAddress().getPort(), FreePorts.next());
            new MatchClientConfiguration()
                    .matchApi(addresses(list), new DeploymentSecret("s".repeat(32)))
                    .putPlayer("thug2", 7, new MatchApi.PlayerCopy(1, "Tony", 2));
        } finally {
            match.stop(0);
        }
        assertThat(calls.drain())
                .hasSize(2)
                .allSatisfy(call ->
                        assertThat(call).startsWith("/internal/players/7 {").contains("Tony"));
    }

    private ServiceAddresses addresses(String list) {
        return new ServiceAddresses(
                TestSettings.bind(ServiceProperties.class, Map.of("rejoin.services.match", list)), time);
    }

    private static List<String> firstChoices(ServiceReplicas replicas) {
        return Stream.generate(() -> replicas.attempts().next().getHost())
                .limit(6)
                .toList();
    }
}

package dev.rejoin.simulation.demo;

import dev.rejoin.cli.Deployment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class Thug2DemoTest {
    @Test
    void twoPlayersSpendAnEveningOnline() {
        String story = Deployment.run(
                        "demo", "--url", Deployment.instance().url().toString())
                .expectSuccess();
        Thug2Transcript.assertWholeEvening(story);
    }

    @Test
    void aGatewayThatIsNotThereIsNamedWithTheStep() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Deployment.run("demo", "--url", "http://127.0.0.1:" + port)
                .expectFailure("Step 1 failed", Integer.toString(port));
        Deployment.run("demo", "--url", "localhost:8080").expectFailure("--url must be");
    }
}

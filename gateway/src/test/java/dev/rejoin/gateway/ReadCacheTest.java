package dev.rejoin.gateway;

import static dev.rejoin.gateway.GatewayRig.RIG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class ReadCacheTest {
    private final Game game = RIG.newGame();
    private final Http visitor = RIG.visitor(game);

    @Test
    void aCrowdCostsOneCallASecond() {
        RIG.answer = "[1]";
        assertThat(Race.run(8, runner -> visitor.get("/v1/servers").body())).containsOnly("[1]");
        assertThat(RIG.calls).hasSize(1);
        RIG.answer = "[2]";
        RIG.time.advance(Duration.ofMillis(999));
        assertThat(visitor.get("/v1/servers").body()).isEqualTo("[1]");
        RIG.time.advance(Duration.ofMillis(1));
        assertThat(visitor.get("/v1/servers").body()).isEqualTo("[2]");
    }

    @Test
    void anAddressThatCausesSlowAnswersGetsOnlyTheCachedOnesForAWhile() throws IOException {
        String request = "GET /g/" + game.id() + "/v1/servers?limit=%d HTTP/1.0\n\n";
        RIG.takes = Duration.ofMillis(600);
        assertThat(RIG.raw("127.0.4.1", request.formatted(1))).contains(" 200 ");
        assertThat(RIG.raw("127.0.4.1", request.formatted(2))).contains(" 429 ", "uncached-milliseconds-per-address");
        assertThat(RIG.raw("127.0.4.2", request.formatted(2))).contains(" 200 ");
        assertThat(RIG.raw("127.0.4.1", request.formatted(2))).contains(" 200 ");
        String other = "GET /g/" + game.id() + "%s HTTP/1.0\n\n";
        assertThat(RIG.raw("127.0.4.1", other.formatted("/v1/matches?limit=1000")))
                .contains(" 429 ");
        RIG.takes = Duration.ZERO;
        assertThat(RIG.raw("127.0.4.1", other.formatted("/v1/game"))).contains(" 200 ");
        RIG.time.advanceSeconds(15);
        assertThat(RIG.raw("127.0.4.1", request.formatted(3))).contains(" 200 ");
    }

    @Test
    void theOneWhoAskedFirstMayHangUp() throws IOException {
        String request = "GET /g/" + game.id() + "/v1/servers HTTP/1.0\n\n";
        RIG.released = new CompletableFuture<>();
        try (Socket first = RIG.connect("127.0.0.1", request)) {
            await().until(() -> RIG.calls.size() == 1);
            first.setSoLinger(true, 0);
        }
        try (Socket second = RIG.connect("127.0.0.1", request)) {
            RIG.released.complete(true);
            assertThat(new String(second.getInputStream().readAllBytes(), ISO_8859_1))
                    .contains(" 200 ");
        }
        assertThat(RIG.calls).hasSize(1);
    }

    @Test
    void gamesAndQueriesAreKeptApart() {
        RIG.answer = "[1]";
        visitor.get("/v1/servers");
        Http other = RIG.visitor(RIG.newGame());
        assertThat(other.get("/v1/servers").body()).isEqualTo("{}");
        assertThat(visitor.get("/v1/servers?room=europe").body()).isEqualTo("{}");
    }

    @Test
    void anUnchangedAnswerIsNotSentAgain() {
        Http knowing = visitor.with("If-None-Match", visitor.get("/v1/motd").header("ETag"));
        RIG.time.advanceSeconds(1);
        knowing.get("/v1/motd").expect(304);
        RIG.answer = "{\"text\":\"new\"}";
        RIG.time.advanceSeconds(1);
        knowing.get("/v1/motd").expect(200);
    }

    @Test
    void aLongAnswerIsCompressedForThoseWhoAsk() throws IOException {
        RIG.answer = "[" + "1,".repeat(2000) + "1]";
        String reply = RIG.raw("GET /g/" + game.id() + "/v1/servers HTTP/1.0\nAccept-Encoding: br, gzip\n\n");
        byte[] body = reply.substring(reply.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(body))).hasContent(RIG.answer);
        assertThat(visitor.with("Accept-Encoding", "gzip;q=0")
                        .get("/v1/servers")
                        .body())
                .isEqualTo(RIG.answer);
    }
}

package dev.rejoin.natneg.relay;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForwardingTest extends RelayFixture {
    private RelayUser a;
    private RelayUser b;

    @BeforeEach
    void bind() throws IOException {
        a = user(access(host)).bind();
        b = user(access(joiner)).bind();
    }

    @Test
    void datagramsPassUnchanged() throws IOException {
        Random random = new Random(4);
        for (int length : List.of(1, 45, 46, 47, 1499, 1500)) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            b.expectFrom(a, new String(bytes, ISO_8859_1));
            a.expectFrom(b, new String(bytes, ISO_8859_1));
        }
        awaitCount("forwarded", 12);
    }

    @Test
    void junkAndOversizedDatagramsAreCountedAndDisturbNobody() throws IOException {
        RelayUser stranger = user(access(host));
        stranger.send("hello");
        stranger.send("rejoin-ticket-" + Ids.random());
        a.send("");
        a.send("rejoin-ticket-" + Ids.random());
        a.send("x".repeat(1501));
        a.send("x".repeat(30_000));
        b.expectFrom(a, "still here");
        a.expectFrom(b, "so am I");
        awaitCount("junk", 4);
        awaitCount("oversized", 2);
    }

    @Test
    void aSideBindsAgainFromAnotherAddress() throws IOException {
        RelayUser moved = user(access(joiner)).bind();
        b.send("from the old address");
        a.expectFrom(moved, "from the new one");
        moved.expectFrom(a, "welcome back");
    }

    @Test
    void aChallengeBindsOnlyTheAddressThatGotItAndOnlyForAWhile() throws IOException {
        RelayUser asker = user(access(joiner));
        String challenge = asker.ask(asker.ticket);
        user(access(joiner)).send(challenge);
        awaitCount("junk", 1);
        RIG.time.advanceSeconds(20);
        asker.send(challenge);
        awaitCount("junk", 2);
        b.expectFrom(a, "nobody took the place");
    }

    @Test
    void nothingIsForwardedUntilBothAreBound() throws IOException {
        String other = accept(host, joiner);
        RelayUser early = user(post(host.http(), other).expect(200)).bind();
        early.send("too soon");
        awaitCount("unpaired", 1);
        user(post(joiner.http(), other).expect(200)).bind().expectFrom(early, "now");
    }

    @Test
    void eachSideHasItsOwnBandwidth() throws IOException {
        for (int i = 0; i < 23; i++) {
            a.send("x".repeat(972));
        }
        awaitCount("rate-limited", 3);
        awaitCount("forwarded", 20);
        a.expectFrom(b, "the other way is free");
        RIG.time.advance(Duration.ofMillis(100));
        for (int i = 0; i < 3; i++) {
            a.send("x".repeat(972));
        }
        awaitCount("rate-limited", 4);
        awaitCount("forwarded", 23);
    }

    @Test
    void challengesAreCapped() throws IOException {
        RIG.time.advanceSeconds(1);
        for (int i = 0; i < 53; i++) {
            a.send(a.ticket);
        }
        awaitCount("junk", 3);
    }

    @Test
    void aRelayLastsWhileBothSidesSendAndNoLonger() throws IOException {
        for (int i = 0; i < 3; i++) {
            RIG.time.advanceSeconds(59);
            b.expectFrom(a, "ping");
            a.expectFrom(b, "pong");
        }
        RIG.time.advanceSeconds(59);
        b.expectFrom(a, "anyone?");
        assertThat(access(host).get("ticket").asString()).isEqualTo(a.ticket);
        RIG.time.advanceSeconds(2);
        assertThat(RIG.bean(MeterRegistry.class)
                        .get("rejoin.relay.open")
                        .tag("game", game.id())
                        .gauge()
                        .value())
                .isZero();
        assertThat(access(host).get("ticket").asString()).isNotEqualTo(a.ticket);
    }
}

package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.account.PasswordHasher;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ChatLoginTest {
    private final PasswordHasher hasher = RIG.bean(PasswordHasher.class);
    private final InetAddress guesser = newAddress();

    @Test
    void aFailedLoginDoesNotFreeAnAddressThatKeepsGuessing() {
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(hasher.submit(guesser, () -> {
                        throw new Refusal(ErrorCode.BAD_CREDENTIALS, "Wrong.");
                    })::join)
                    .hasCauseInstanceOf(Refusal.class);
        }

        CompletableFuture<ChatLogins.Verdict> verdict = new CompletableFuture<>();
        LiveTopics topics = RIG.bean(LiveTopics.class);
        String id = Ids.random();
        ChatLogins.Verdict.topic(topics).listen(heard -> {
            if (heard.id().equals(id)) {
                verdict.complete(heard);
            }
        });
        ChatLogins.Question.topic(topics)
                .publish(new ChatLogins.Question(
                        id,
                        RIG.bean(Replica.class).id(),
                        Deployment.GAME.id(),
                        new ChatLogins.Name("nobody", null),
                        "",
                        IpAddresses.format(guesser)))
                .join();
        assertThat(verdict.orTimeout(20, TimeUnit.SECONDS).join().player()).isNull();

        assertThat(waitingBehindItsOwnRequest()).isEqualTo(1);
    }

    /** A guesser's requests go one at a time, while any other address's second one is taken at once. */
    private double waitingBehindItsOwnRequest() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        CompletableFuture<Boolean> first = hasher.submit(guesser, () -> started.complete(true) && gate.join());
        started.join();
        CompletableFuture<Boolean> second = hasher.submit(guesser, () -> true);
        try {
            hasher.submit(newAddress(), () -> true).join();
            return RIG.bean(MeterRegistry.class)
                    .get("rejoin.passwords.waiting")
                    .gauge()
                    .value();
        } finally {
            gate.complete(true);
            CompletableFuture.allOf(first, second).join();
        }
    }

    private static InetAddress newAddress() {
        return IpAddresses.parseIp(Deployment.newAddress()).orElseThrow();
    }
}

package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.cli.terminal.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MembersTest {
    private final List<Member> started = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> signal = new CompletableFuture<Boolean>().orTimeout(1, TimeUnit.MINUTES);

    @Test
    void eachWaitsOnlyForThoseThatItNeeds() {
        Members.startAll(member -> {
            assertThat(started).containsAll(member.waitsFor());
            if (member == Member.MATCH) {
                signal.join();
            }
            started.add(member);
            if (member == Member.NATNEG) {
                signal.complete(true);
            }
        });

        assertThat(started).hasSize(6).startsWith(Member.NATNEG, Member.MATCH).endsWith(Member.GATEWAY);
    }

    @Test
    void aFailureIsThrownOnceTheOtherStartsAreOver() {
        Failure failure = new Failure("No match-service.");

        assertThatThrownBy(() -> Members.startAll(member -> {
                    if (member == Member.MATCH) {
                        signal.complete(true);
                        throw failure;
                    }
                    signal.join();
                    started.add(member);
                }))
                .isSameAs(failure);
        assertThat(started).containsExactly(Member.NATNEG);
    }
}

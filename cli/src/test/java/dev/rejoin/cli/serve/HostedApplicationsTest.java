package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.cli.terminal.CommandException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HostedApplicationsTest {
    private final List<HostedApplication> started = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> signal = new CompletableFuture<Boolean>().orTimeout(1, TimeUnit.MINUTES);

    @Test
    void eachWaitsOnlyForThoseThatItNeeds() {
        HostedApplications.startAll(hostedApplication -> {
            assertThat(started).containsAll(hostedApplication.waitsFor());
            if (hostedApplication == HostedApplication.MATCH) {
                signal.join();
            }
            started.add(hostedApplication);
            if (hostedApplication == HostedApplication.NATNEG) {
                signal.complete(true);
            }
        });

        assertThat(started)
                .hasSize(6)
                .startsWith(HostedApplication.NATNEG, HostedApplication.MATCH)
                .endsWith(HostedApplication.GATEWAY);
    }

    @Test
    void aFailureIsThrownOnceTheOtherStartsAreOver() {
        CommandException commandException = new CommandException("No match-service.");

        assertThatThrownBy(() -> HostedApplications.startAll(hostedApplication -> {
                    if (hostedApplication == HostedApplication.MATCH) {
                        signal.complete(true);
                        throw commandException;
                    }
                    signal.join();
                    started.add(hostedApplication);
                }))
                .isSameAs(commandException);
        assertThat(started).containsExactly(HostedApplication.NATNEG);
    }
}

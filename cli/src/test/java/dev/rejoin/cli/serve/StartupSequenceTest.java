package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.cli.terminal.CommandException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StartupSequenceTest {
    private final StartupSequence startup = new StartupSequence();
    private final List<String> stopped = new CopyOnWriteArrayList<>();

    @Test
    void stoppingDoesNotWaitForAnApplicationWhichIsThenNotReportedAsStarted() {
        startup.start(() -> part("database"));
        CommandException commandException = catchThrowableOfType(
                CommandException.class,
                () -> startup.startUnawaited(() -> {
                    CompletableFuture.runAsync(startup::stop)
                            .orTimeout(1, TimeUnit.MINUTES)
                            .join();
                    assertThat(stopped).containsExactly("database");
                    return part("application");
                }));
        assertThat(startup.abort(commandException)).hasMessage("Stopped while starting.");
        assertThat(stopped).containsExactly("database", "application");
    }

    @Test
    void aFailureIsReportedUnlessStoppingCausedIt() {
        startup.start(() -> part("database"));
        CommandException commandException = new CommandException("Cannot prepare the database.");
        assertThat(startup.abort(commandException)).isSameAs(commandException);
        assertThat(stopped).containsExactly("database");
        assertThat(startup.abort(commandException)).hasMessage("Stopped while starting.");
    }

    private AutoCloseable part(String name) {
        return () -> stopped.add(name);
    }
}

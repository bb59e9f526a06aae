package dev.rejoin.cli.serve;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.time.Threads;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Starts the applications side by side, each as soon as those that it waits for run. */
final class HostedApplications {
    private HostedApplications() {}

    /** Returns or throws only when no start is under way, so that the caller can stop all that runs. */
    static void startAll(Consumer<HostedApplication> start) {
        Map<HostedApplication, CompletableFuture<Void>> starts = new EnumMap<>(HostedApplication.class);
        for (HostedApplication hostedApplication : HostedApplication.values()) {
            List<CompletableFuture<Void>> before = hostedApplication.waitsFor().stream()
                    .map(other -> requireNonNull(starts.get(other)))
                    .toList();
            // Made here, the thread inherits the class loader that knows the jar's libraries.
            Executor thread =
                    task -> Threads.named("start-" + hostedApplication.app().id())
                            .newThread(task)
                            .start();
            starts.put(
                    hostedApplication,
                    CompletableFuture.runAsync(
                            () -> {
                                before.forEach(CompletableFuture::join);
                                start.accept(hostedApplication);
                            },
                            thread));
        }
        try {
            CompletableFuture.allOf(starts.values().toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}

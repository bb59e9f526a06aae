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
final class Members {
    private Members() {}

    /** Returns or throws only when no start is under way, so that the caller can stop all that runs. */
    static void startAll(Consumer<Member> start) {
        Map<Member, CompletableFuture<Void>> starts = new EnumMap<>(Member.class);
        for (Member member : Member.values()) {
            List<CompletableFuture<Void>> before = member.waitsFor().stream()
                    .map(other -> requireNonNull(starts.get(other)))
                    .toList();
            // Made here, the thread inherits the class loader that knows the jar's libraries.
            Executor thread = task ->
                    Threads.named("start-" + member.app().id()).newThread(task).start();
            starts.put(
                    member,
                    CompletableFuture.runAsync(
                            () -> {
                                before.forEach(CompletableFuture::join);
                                start.accept(member);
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

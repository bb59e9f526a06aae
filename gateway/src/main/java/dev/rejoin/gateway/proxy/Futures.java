package dev.rejoin.gateway.proxy;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Joins futures, which the backplane and the cache give, to a filter chain. */
public final class Futures {
    private Futures() {}

    /** A client that hangs up does not cancel the future, which others may share, and its failure is then not logged. */
    public static <T> Mono<Void> whenDone(CompletableFuture<T> future, Function<T, Mono<Void>> next) {
        if (future.isDone() && !future.isCompletedExceptionally()) {
            return next.apply(future.join());
        }
        return Mono.fromFuture(future.handle((value, failure) -> true), /* suppressCancel= */ true)
                .flatMap(done -> future.isCompletedExceptionally()
                        ? Mono.fromFuture(future).then()
                        : next.apply(future.join()));
    }
}

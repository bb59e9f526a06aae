package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.RequestLog;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.time.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.MDC;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Hashes passwords with Argon2id. Requests that need a hash wait in a bounded queue of their own and get at most half
 * of the cores, so a flood of logins takes neither the threads nor the time of other requests.
 */
@Component
public class PasswordWork implements AutoCloseable {
    /** OWASP's recommendation. A hash names its own parameters, so these can be raised. */
    private static final int MEMORY_KIB = 19 * 1024;

    private static final int ITERATIONS = 2;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    /** Its caller has given up on an older request. Carried out late, a login would replace the one that followed it. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(8);

    /** These wait for the database while the others hash. Few, as each check under way counts as a wrong password. */
    private static final int SPARE_THREADS = 2;

    private final PasswordEncoder encoder;
    private final Semaphore cores;
    private final ThreadPoolExecutor threads;

    private final Clock clock;

    PasswordWork(ObjectProvider<PasswordEncoder> supplied, Limits limits, Clock clock, MeterRegistry meters) {
        this.clock = clock;
        encoder = supplied.getIfAvailable(
                () -> new Argon2PasswordEncoder(SALT_BYTES, HASH_BYTES, 1, MEMORY_KIB, ITERATIONS));
        int hashers = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
        cores = new Semaphore(hashers, true);
        threads = new ThreadPoolExecutor(
                hashers + SPARE_THREADS,
                hashers + SPARE_THREADS,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(limits.of(Limit.WAITING_PASSWORDS)),
                Threads.named("passwords"));
        meters.gauge("rejoin.passwords.waiting", threads.getQueue(), Collection::size);
    }

    /** Runs a whole request that hashes or checks a password. */
    public <T> CompletableFuture<T> submit(Supplier<T> request) {
        String requestId = MDC.get(RequestLog.REQUEST_ID);
        Instant deadline = clock.instant().plus(LONGEST_WAIT);
        try {
            return CompletableFuture.supplyAsync(
                    () -> {
                        if (clock.instant().isAfter(deadline)) {
                            throw busy();
                        }
                        try (MDC.MDCCloseable ignored = MDC.putCloseable(RequestLog.REQUEST_ID, requestId)) {
                            return request.get();
                        }
                    },
                    threads);
        } catch (RejectedExecutionException e) {
            throw busy();
        }
    }

    String hash(String password) {
        return onACore(() -> requireNonNull(encoder.encode(password)));
    }

    boolean matches(String password, String hash) {
        return onACore(() -> encoder.matches(password, hash));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static Refusal busy() {
        return new Refusal(Code.UNAVAILABLE, "Too many passwords are waiting to be checked.", Duration.ofSeconds(5));
    }

    private <T> T onACore(Supplier<T> hashing) {
        cores.acquireUninterruptibly();
        try {
            return hashing.get();
        } finally {
            cores.release();
        }
    }
}

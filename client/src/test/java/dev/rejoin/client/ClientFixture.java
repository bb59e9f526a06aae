package dev.rejoin.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A client of a mock server, with a clock that moves by hand and waits between tries that are only recorded. */
abstract class ClientFixture {

    static final String LOG_IN = "POST /v1/sessions";
    static final String LOG_OUT = "DELETE /v1/sessions/current";
    static final String POLL = "GET /v1/events";
    static final Login TONY = Login.byProfileId(7, "kickflip");

    final MockRejoin rejoin = new MockRejoin();
    final HandClock clock = new HandClock();
    final List<Duration> waits = new CopyOnWriteArrayList<>();
    final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    final RejoinClient client = builder("http://127.0.0.1:" + rejoin.port()).build();

    @BeforeEach
    void listen() {
        rejoin.script(LOG_OUT, MockRejoin.noContent());
        client.on(Event.class, events::add);
    }

    @AfterEach
    void stop() {
        rejoin.script(LOG_OUT, MockRejoin.noContent());
        client.close();
        rejoin.close();
    }

    final RejoinClient.Builder builder(String url) {
        return RejoinClient.builder(URI.create(url)).clock(clock).sleeper((duration, stop) -> {
            waits.add(duration);
            return stop.await(2, TimeUnit.MILLISECONDS);
        });
    }

    /** Returns the new session's first poll. */
    final MockRejoin.Request logIn(String session) throws InterruptedException {
        rejoin.script(LOG_IN, MockRejoin.reply(201, Samples.session(session)));
        client.logIn(TONY);
        return rejoin.next(POLL);
    }

    final Event nextEvent() throws InterruptedException {
        Event event = events.poll(10, TimeUnit.SECONDS);
        assertThat(event).as("an event").isNotNull();
        return event;
    }

    static Event.Notice notice(String text) {
        return new Event.Notice(Instant.parse(Samples.AT), text);
    }

    static RejoinException failure(Runnable call) {
        RejoinException failure = catchThrowableOfType(RejoinException.class, call::run);
        assertThat(failure).as("a failure").isNotNull();
        return failure;
    }

    static final class HandClock extends Clock {

        private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse(Samples.AT));
        private final AtomicInteger readings = new AtomicInteger();

        void advance(Duration duration) {
            now.updateAndGet(before -> before.plus(duration));
        }

        /** Returns once the client has looked at the present time, and has had its chance to act on it. */
        void awaitNoticed() {
            int before = readings.get();
            await().until(() -> readings.get() >= before + 2);
        }

        @Override
        public Instant instant() {
            readings.incrementAndGet();
            return now.get();
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }
}

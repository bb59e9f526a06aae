package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.lostReply;
import static dev.rejoin.client.MockRejoin.problem;
import static dev.rejoin.client.MockRejoin.reply;
import static dev.rejoin.client.Samples.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EventLoopTest extends ClientFixture {

    @Test
    void followsTheCursorAndKeepsTheOrderOnOneDaemonThread() throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        client.on(Event.Notice.class, event -> threads.add(Thread.currentThread()));

        MockRejoin.Request first = logIn("a");
        first.answer(batch("a", "c1", Samples.notice("1"), Samples.notice("2")));
        MockRejoin.Request second = rejoin.next(POLL);
        second.answer(batch("a", "c2", Samples.notice("3")));

        assertThat(List.of(nextEvent(), nextEvent(), nextEvent()))
                .containsExactly(notice("1"), notice("2"), notice("3"));
        assertThat(first.query()).isEqualTo("after=a-0&wait=25");
        assertThat(first.header("Authorization")).isEqualTo("Bearer token-a");
        assertThat(second.query()).startsWith("after=c1&");
        assertThat(threads).singleElement().matches(Thread::isDaemon);
    }

    @Test
    void resumesFromItsCursorAfterEveryKindOfFailure() throws Exception {
        logIn("a").answer(batch("a", "c1", Samples.notice("before")));
        List<Consumer<MockRejoin.Request>> failures = List.of(
                lostReply(),
                problem(503, "unavailable"),
                problem(404, "unknown-game"),
                reply(200, "{'session':'a','cur"),
                reply(200, "{'session':'a'}"),
                batch("other", "c9", Samples.notice("not ours")),
                problem(429, "rate-limited"));

        for (Consumer<MockRejoin.Request> failure : failures) {
            rejoin.next(POLL).answer(failure);
        }
        MockRejoin.Request resumed = rejoin.next(POLL);
        resumed.answer(batch("a", "c2", Samples.notice("after")));

        assertThat(resumed.query()).startsWith("after=c1&");
        assertThat(List.of(nextEvent(), nextEvent())).containsExactly(notice("before"), notice("after"));
    }

    @Test
    void outlastsARestartThatIsLongerThanACallsRetries() throws Exception {
        logIn("a");

        rejoin.stop();
        await().until(() -> waits.size() > 10);
        rejoin.start();
        MockRejoin.Request resumed = rejoin.next(POLL);
        resumed.answer(batch("a", "c1", Samples.notice("back")));

        assertThat(resumed.query()).startsWith("after=a-0&");
        assertThat(nextEvent()).isEqualTo(notice("back"));
        assertThat(waits).allMatch(wait -> wait.compareTo(Duration.ofSeconds(5)) <= 0);
    }

    @Test
    void aListenerThatThrowsDisturbsNobody() throws Exception {
        List<Event> later = new CopyOnWriteArrayList<>();
        client.on(Event.class, event -> {
            if (event.equals(notice("1"))) {
                throw new AssertionError("thrown on purpose");
            }
        });
        client.on(Event.class, later::add);

        logIn("a").answer(batch("a", "c1", Samples.notice("1"), Samples.notice("2")));

        await().untilAsserted(() -> assertThat(later).containsExactly(notice("1"), notice("2")));
    }

    @Test
    void aStuckListenerStopsNoPollAndGetsAResyncForWhatItMissed() throws Exception {
        CompletableFuture<Void> unstuck = new CompletableFuture<>();
        client.on(Event.class, event -> unstuck.join());
        logIn("a").answer(batch("a", "c1", Samples.notice("first")));
        assertThat(nextEvent()).isEqualTo(notice("first"));

        String[] flood = new String[EventDispatcher.MAX_BACKLOG];
        Arrays.fill(flood, Samples.notice("flood"));
        rejoin.next(POLL).answer(batch("a", "c2", flood));
        rejoin.next(POLL).answer(batch("a", "c3", Samples.notice("last")));
        assertThat(rejoin.next(POLL).query()).startsWith("after=c3&");
        unstuck.complete(null);

        assertThat(nextEvent()).isInstanceOf(Event.Resync.class);
        assertThat(nextEvent()).isEqualTo(notice("last"));
    }

    @Test
    void aListenerGetsOnlyItsTypeAndOnlyUntilRemoved() throws Exception {
        List<String> texts = new CopyOnWriteArrayList<>();
        Subscription subscription = client.on(Event.Notice.class, notice -> texts.add(notice.text()));
        logIn("a").answer(batch("a", "c1", Samples.notice("1"), Samples.event("newer", "")));
        nextEvent();
        assertThat(nextEvent()).isInstanceOf(Event.Unknown.class);

        subscription.close();
        rejoin.next(POLL).answer(batch("a", "c2", Samples.notice("2"), Samples.notice("3")));
        nextEvent();
        nextEvent();

        assertThat(texts).containsExactly("1");
    }

    @Test
    void closingLogsOutAndEndsTheThreads() throws Exception {
        rejoin.script("POST /v1/servers", reply(201, Samples.server("s1")));
        logIn("a").answer(batch("a", "c1", Samples.notice("1")));
        client.servers().host(new ServerSettings("Ramp", 5150, 8));
        nextEvent();
        rejoin.next(POLL);
        assertThat(clientThreads()).hasSizeGreaterThanOrEqualTo(3).allMatch(Thread::isDaemon);

        client.close();

        assertThat(rejoin.received(LOG_OUT)).hasSize(1);
        assertThatThrownBy(client::motd).isInstanceOf(IllegalStateException.class);
        await().untilAsserted(() -> assertThat(clientThreads()).isEmpty());
    }

    private static List<Thread> clientThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("rejoin-(poll|events|upkeep)"))
                .toList();
    }
}

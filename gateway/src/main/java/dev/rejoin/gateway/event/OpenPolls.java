package dev.rejoin.gateway.event;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.LiveSessions;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.platform.time.Running;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/** The polls and streams that this gateway holds. Their sessions count as active. */
@Component
class OpenPolls implements SmartLifecycle {
    private static final Duration BEAT = Duration.ofSeconds(15);

    private final Mailboxes mailboxes;
    private final LiveSessions sessions;
    private final int maxPerSession;
    private final Map<String, List<Poll>> bySession = new ConcurrentHashMap<>();
    private volatile boolean running;

    /** Why a poll should look at its mailbox. */
    enum Signal {
        CHANGE,
        BEAT
    }

    private record Poll(Game game, InetAddress address, FluxSink<Signal> signals) {}

    OpenPolls(
            Backplane backplane,
            LiveSessions sessions,
            Limits limits,
            Jobs jobs,
            MeterRegistry meters,
            Sanctions sanctions) {
        this.mailboxes = backplane.mailboxes();
        this.sessions = sessions;
        this.maxPerSession = limits.of(Limit.POLLS_PER_SESSION);
        meters.gauge(
                "rejoin.polls.open",
                bySession,
                polls -> polls.values().stream().mapToInt(List::size).sum());
        jobs.every("open-polls", BEAT, this::beat);
        sanctions.watch(game -> bySession.values().stream()
                .flatMap(List::stream)
                .filter(poll -> sanctions.banOf(poll.game(), poll.address()).isPresent())
                .forEach(poll -> poll.signals().next(Signal.CHANGE)));
    }

    /**
     * Signals at once and whenever there may be more to read, and completes if the poll must end early. A slow reader
     * finds one signal waiting, never a queue.
     */
    Flux<Signal> signals(Game game, String session, InetAddress address) {
        return Flux.create(
                signals -> {
                    Poll poll = new Poll(game, address, signals);
                    Running watch = mailboxes.watch(session, () -> signals.next(Signal.CHANGE));
                    signals.next(Signal.BEAT);
                    add(session, poll);
                    signals.onDispose(() -> {
                        watch.stop();
                        remove(session, poll);
                    });
                },
                FluxSink.OverflowStrategy.LATEST);
    }

    /** One poll too many ends the session's oldest, which is most likely a connection that died unnoticed. */
    private void add(String session, Poll poll) {
        List<Poll> polls = bySession.merge(
                session,
                List.of(poll),
                (older, added) -> Stream.concat(older.stream(), added.stream()).toList());
        polls.subList(0, running ? Math.max(0, polls.size() - maxPerSession) : polls.size())
                .forEach(old -> old.signals().complete());
    }

    private void remove(String session, Poll poll) {
        bySession.computeIfPresent(session, (id, polls) -> {
            List<Poll> rest =
                    polls.stream().filter(other -> !other.equals(poll)).toList();
            return rest.isEmpty() ? null : rest;
        });
        touch(poll.game(), session);
    }

    private void beat() {
        bySession.forEach((session, polls) -> {
            touch(polls.get(0).game(), session);
            polls.forEach(poll -> poll.signals().next(Signal.BEAT));
        });
    }

    /** Best effort: the next beat or request makes up for one that fails. */
    private void touch(Game game, String session) {
        CompletableFuture<?> unused = sessions.touch(game, session);
    }

    @Override
    public void start() {
        running = true;
    }

    /** Comes before the web server's graceful stop, which would otherwise wait for every poll. */
    @Override
    public void stop() {
        running = false;
        bySession.values().forEach(polls -> polls.forEach(poll -> poll.signals().complete()));
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}

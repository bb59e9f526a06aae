package dev.rejoin.simulation.bench;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Subscription;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Finds how many uncached reads the machine carries, and offers three times that, while players chat and others log
 * in. A 503 with {@code Retry-After} is no error then. A lost session, event, line or heartbeat is.
 */
final class OverloadRun {
    /** Each has a connection. */
    static final int MAX_UNDER_WAY = 8000;

    private static final double OVERLOAD = 3;
    private static final double NORMAL = 0.5;
    private static final double TOLERANCE = 1.25;
    private static final int MOST_RAISES = 3;
    private static final int LAPS = 3;
    private static final int LOGINS_PER_SECOND = 2;
    private static final int DELIVERIES_PER_SECOND = 1000;
    private static final Duration SAMPLE = Duration.ofSeconds(1);
    private static final int CALM_SAMPLES = 3;
    private static final int RECOVERY_AIM_SECONDS = 10;
    private static final double ALWAYS_NORMAL_MS = 100;

    private final ClientEventLoop loop;
    private final OperationStats answered;
    private final LoadMeter meter;
    private final OnlineCrowd crowd;
    private final StoredPlayers storedPlayers;
    private final Consumer<BenchResult> report;
    private final OperationStats refused = new OperationStats();
    private final OperationStats logins = new OperationStats();
    private final OperationStats refusedLogins = new OperationStats();
    private final OperationStats chat = new OperationStats();
    private final PlayerActions actions = new PlayerActions();

    /** By player. One whose connections are all busy opens another, so that slow answers do not ease the load. */
    private final Map<Integer, Deque<SimulatedClient>> idleConnections = new HashMap<>();

    private int underWay;
    private int visitors;

    /** @param answered also where the crowd counts its lost sessions, events and heartbeats */
    OverloadRun(
            ClientEventLoop loop,
            OperationStats answered,
            LoadMeter meter,
            OnlineCrowd crowd,
            StoredPlayers storedPlayers,
            Consumer<BenchResult> report) {
        this.loop = loop;
        this.answered = answered;
        this.meter = meter;
        this.crowd = crowd;
        this.storedPlayers = storedPlayers;
        this.report = report;
    }

    void measure(Duration warmUp, Duration length) {
        List<SimulatedClient> players = crowd.players();
        Subscription talk = new ChatLoad(loop, chat, crowd).start(DELIVERIES_PER_SECOND);
        Subscription visits = Loads.paced(loop, LOGINS_PER_SECOND, this::visit);

        Subscription flatOut = Loads.flatOut(loop, answered, players.size(), index -> read(players.get(index)));
        meter.warmUp(warmUp);
        BenchResult capacity = meter.lap("overload-capacity", length);
        flatOut.stop();
        report.accept(capacity);
        double carried = rateOf(capacity);

        Subscription normal = Loads.paced(loop, NORMAL * carried, this::offer);
        BenchResult before = meter.lap("overload-before", length);
        report.accept(before);
        if (takeRefusals() > 0) {
            answered.failed("Requests were refused before the overload.");
        }

        Subscription excess;
        BenchResult first;
        long startedAt;
        double normalRate = NORMAL * carried;
        for (int raises = 0; ; raises++) {
            List.of(refused, logins, refusedLogins, chat).forEach(OperationStats::restart);
            startedAt = System.nanoTime();
            excess = Loads.paced(loop, OVERLOAD * carried - normalRate, this::offer);
            first = meter.lap("overload-1", length);
            // A machine that was still warming up, or is more efficient when busy, carries more than it seemed to.
            if (rateOf(first) <= TOLERANCE * carried || raises == MOST_RAISES) {
                break;
            }
            excess.stop();
            carried = rateOf(first);
            report.accept(meter.lap("overload-too-low", length).withErrorsOf(first));
        }
        report.accept(first);
        for (int lap = 2; lap <= LAPS; lap++) {
            report.accept(meter.lap("overload-" + lap, length));
        }
        excess.stop();
        double seconds = LoadMeter.secondsSince(startedAt);
        List<BenchResult> during = List.of(
                refused.take("overload-refused", seconds, 0),
                logins.take("overload-logins", seconds, 0),
                refusedLogins.take("overload-no-login", seconds, 0),
                chat.take("overload-chat", seconds, 0));

        if (requireNonNull(during.get(0).operations()) == 0) {
            answered.failed("No read was refused, so either Rejoin hid the overload or there was none.");
        }

        BenchResult recovery = recover(Math.max(ALWAYS_NORMAL_MS, 2 * requireNonNull(before.p99Ms())));
        Loads.together(normal, visits, talk).stop();
        loop.waitWhile(() -> underWay > 0);
        during.stream()
                .map(result -> result.work().equals("overload-chat") ? result.withErrorsOf(chat.takeCounts()) : result)
                .forEach(result -> report.accept(result.withoutCost(recovery.memoryMb())));
        report.accept(recovery.withErrorsOf(answered.takeCounts()).withErrorsOf(logins.takeCounts()));
    }

    /** Its seconds are those until the first of three in a row with no refusal and a normal p99. */
    private BenchResult recover(double normalP99Ms) {
        long endedAt = System.nanoTime();
        double seconds = 0;
        BenchResult sample = meter.lap("overload-recovery", Duration.ZERO);
        int calm = 0;
        while (calm < CALM_SAMPLES && seconds <= RECOVERY_AIM_SECONDS) {
            sample = meter.lap("overload-recovery", SAMPLE).withErrorsOf(sample);
            boolean normal = takeRefusals() == 0
                    && requireNonNull(sample.operations()) > 0
                    && requireNonNull(sample.p99Ms()) <= normalP99Ms;
            calm = normal ? calm + 1 : 0;
            seconds = normal ? seconds : LoadMeter.secondsSince(endedAt);
        }
        if (seconds > RECOVERY_AIM_SECONDS) {
            answered.failed("Rejoin was not back to normal within %d s. The last p99 was %s ms."
                    .formatted(RECOVERY_AIM_SECONDS, sample.p99Ms()));
        }
        return BenchResult.ofMemory("overload-recovery", seconds, sample.memoryMb() * 1_000_000, null)
                .withErrorsOf(sample);
    }

    private long takeRefusals() {
        return requireNonNull(refused.takeCounts().operations())
                + requireNonNull(refusedLogins.takeCounts().operations());
    }

    private void offer(long dueAt) {
        if (underWay >= MAX_UNDER_WAY) {
            answered.failed(MAX_UNDER_WAY + " requests are under way, neither answered nor refused.");
            return;
        }
        int id = actions.any(crowd.players()).id();
        Deque<SimulatedClient> idle = idleConnections.computeIfAbsent(id, unused -> new ArrayDeque<>());
        SimulatedClient player = idle.isEmpty() ? crowd.newClient(id, storedPlayers.tokenOf(id)) : idle.pop();
        Object unused = count(dueAt, read(player), answered, refused).thenRun(() -> idle.push(player));
    }

    /** What no cache answers, from two services and their database. */
    private CompletableFuture<?> read(SimulatedClient player) {
        return player.read(
                switch (actions.below(4)) {
                    case 0 -> "/v1/profiles/me";
                    case 1 -> "/v1/friends";
                    case 2 -> "/v1/profiles/" + (1 + actions.below(storedPlayers.size()));
                    default -> "/v1/stats/" + (1 + actions.below(storedPlayers.size()));
                });
    }

    private void visit(long dueAt) {
        Object unused = count(dueAt, crowd.visit(visitors++), logins, refusedLogins);
    }

    private CompletableFuture<?> count(
            long dueAt, CompletableFuture<?> request, OperationStats successes, OperationStats refusals) {
        underWay++;
        return request.handle((result, failure) -> {
            underWay--;
            if (failure == null) {
                successes.done(dueAt);
            } else if (HttpConnection.TryLater.caused(failure)) {
                refusals.done(dueAt);
            } else {
                successes.failed(failure);
            }
            return true;
        });
    }

    private static double rateOf(BenchResult result) {
        return Math.max(1, requireNonNull(result.operations())) / result.seconds();
    }
}

package dev.rejoin.gateway.overload;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.limit.FairQueue;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * The calls to one service. A few are under way, and the rest wait here, where they can be ordered and refused, and not
 * in the connection pool, Tomcat or the database's budget, where they cannot. Each game has its own line. Games take
 * turns, and so do the senders within a game.
 *
 * <p>It needs no timer: calls wait only behind those under way, and each of those ends by its timeout at the latest.
 */
final class AdmissionQueue {
    /** For each replica. Fewer than its 64 threads, so that a game that hangs leaves some to the others. */
    static final int PLACES_PER_GAME = 48;

    static final int PLACES = 2 * PLACES_PER_GAME;

    /** In an overload with no CPU time to spare. More would only take it from the gateway, which chat must pass. */
    static final int PLACES_WHEN_STARVED = 12;

    static final int VITAL_PLACES = 8;
    static final int MOST_PARKED = 1024;

    /** Enough to sit out a pause. */
    static final int LONG_LINE = 4096;

    /** Enough to keep the service busy. */
    static final int SHORT_LINE = 32;

    private static final int MOST_WAITING = 2 * LONG_LINE;
    private static final long LATE_MILLIS = 1000;
    private static final long LONGEST_WAIT_MILLIS = 10_000;

    /** With no CPU time to spare, so many connections take time and memory from those served, and are judged sooner. */
    private static final int COSTLY_LINE = 512;

    private static final long QUICK_WINDOW_MILLIS = 150;

    /** An overload is over once nothing was refused for so long. */
    private static final long CALM_MILLIS = 2000;

    private final int replicas;
    private final Clock clock;
    private final OverloadDetector detector = new OverloadDetector(LATE_MILLIS, 3);
    private final OverloadDetector quickDetector = new OverloadDetector(QUICK_WINDOW_MILLIS, 2);
    private final BooleanSupplier processorFull;

    /** Only games with a call under way or waiting have one. */
    private final Map<String, Line> lines = new HashMap<>();

    /** Those in which calls wait, in the order of their turns. */
    private final Set<Line> turns = new LinkedHashSet<>();

    private int underWay;
    private int parked;
    private int waiting;
    private int senders;
    private long sweptAt;

    /** Exactly one of the two tasks runs, under the queue's lock. After {@code start}, {@link #finished} is owed. */
    record Call(String game, String sender, Priority priority, Runnable start, Runnable refuse) {}

    private record Waiter(Call call, long since) {}

    private static final class Line {
        final String game;
        final FairQueue<Waiter> vital = new FairQueue<>();
        final FairQueue<Waiter> ordinary = new FairQueue<>();
        int underWay;
        int ordinaryUnderWay;
        long strainedUntil;
        long sheddingUntil;

        Line(String game) {
            this.game = game;
        }

        FairQueue<Waiter> of(Priority priority) {
            return priority == Priority.VITAL ? vital : ordinary;
        }

        int senders() {
            return vital.senders() + ordinary.senders();
        }
    }

    AdmissionQueue(int replicas, BooleanSupplier processorFull, Clock clock) {
        this.processorFull = processorFull;
        this.replicas = replicas;
        this.clock = clock;
    }

    synchronized void submit(Call call) {
        if (takesNoPlace(call)) {
            boolean room = parked < MOST_PARKED * replicas;
            parked += room ? 1 : 0;
            (room ? call.start() : call.refuse()).run();
            return;
        }
        Line line = lines.computeIfAbsent(call.game(), Line::new);
        if (line.of(call.priority()).size() == 0 && hasPlace(line, call.priority())) {
            start(line, call);
        } else {
            enqueue(line, call, clock.millis());
        }
    }

    synchronized void finished(Call call) {
        if (takesNoPlace(call)) {
            parked--;
            return;
        }
        underWay--;
        Line line = requireNonNull(lines.get(call.game()));
        line.ordinaryUnderWay -= call.priority() == Priority.ORDINARY ? 1 : 0;
        if (--line.underWay == 0 && line.senders() == 0) {
            lines.remove(line.game);
        }
        while (!turns.isEmpty() && (serveNext(Priority.VITAL) || serveNext(Priority.ORDINARY))) {
            // Each turn starts or refuses one call.
        }
        refuseOverdue(clock.millis());
    }

    /** Whether this game's calls are being refused for an overload, or are about to be. */
    synchronized boolean isStrained(String game) {
        Line line = lines.get(game);
        return line != null && holds(line.strainedUntil, clock.millis());
    }

    synchronized int waiting() {
        return waiting;
    }

    private static boolean takesNoPlace(Call call) {
        return call.priority() == Priority.NEWCOMER || call.priority() == Priority.PARKED;
    }

    /** A deadline that lies too far ahead means that the clock was set back. */
    private static boolean holds(long until, long now) {
        return now < until && until - now <= CALM_MILLIS;
    }

    private boolean hasPlace(Line line, Priority priority) {
        if (priority == Priority.ORDINARY
                && line.ordinaryUnderWay >= PLACES_WHEN_STARVED * replicas
                && holds(line.sheddingUntil, clock.millis())
                && processorFull.getAsBoolean()) {
            return false;
        }
        int extra = priority == Priority.VITAL ? VITAL_PLACES : 0;
        return line.underWay < (PLACES_PER_GAME + extra) * replicas && underWay < (PLACES + 2 * extra) * replicas;
    }

    private void start(Line line, Call call) {
        line.underWay++;
        line.ordinaryUnderWay += call.priority() == Priority.ORDINARY ? 1 : 0;
        underWay++;
        call.start().run();
    }

    private void enqueue(Line line, Call call, long now) {
        FairQueue<Waiter> queue = line.of(call.priority());
        boolean shedding = call.priority() == Priority.ORDINARY && holds(line.sheddingUntil, now);
        int sendersBefore = line.senders();
        if (queue.size() >= (shedding || waiting >= MOST_WAITING ? SHORT_LINE : LONG_LINE)) {
            // The search for the greediest sender reads the whole line, so it is made only where there must be one.
            Waiter displaced = queue.size() > 2 * queue.senders() ? queue.displaceFor(call.sender()) : null;
            refuse(line, displaced == null ? call : displaced.call(), now);
            if (displaced == null) {
                return;
            }
            waiting--;
        }
        queue.add(call.sender(), new Waiter(call, now));
        waiting++;
        senders += line.senders() - sendersBefore;
        turns.add(line);
    }

    private boolean serveNext(Priority priority) {
        Line line = turns.stream()
                .filter(each -> each.of(priority).size() > 0 && hasPlace(each, priority))
                .findFirst()
                .orElse(null);
        return line != null && serveNext(line, priority, any -> true, clock.millis());
    }

    /** Ordinary calls get no turn while vital ones keep all places. This reads whole lines, so it is done seldom. */
    private void refuseOverdue(long now) {
        if (Math.abs(now - sweptAt) < LATE_MILLIS) {
            return;
        }
        sweptAt = now;
        for (Line line : List.copyOf(turns)) {
            while (serveNext(line, Priority.ORDINARY, waiter -> now - waiter.since() >= LONGEST_WAIT_MILLIS, now)) {
                // Each is refused.
            }
        }
    }

    private boolean serveNext(Line line, Priority priority, Predicate<Waiter> isDue, long now) {
        int sendersBefore = line.senders();
        Waiter next = line.of(priority).poll(isDue);
        if (next == null) {
            return false;
        }
        waiting--;
        senders += line.senders() - sendersBefore;
        serve(line, next, now);
        turns.remove(line);
        if (line.senders() > 0) {
            turns.add(line);
        } else if (line.underWay == 0) {
            lines.remove(line.game);
        }
        return true;
    }

    private void serve(Line line, Waiter waiter, long now) {
        long waited = now - waiter.since();
        boolean shed = (waited >= LATE_MILLIS || line.ordinary.size() > SHORT_LINE)
                && waiter.call().priority() == Priority.ORDINARY
                && holds(line.sheddingUntil, now);
        if (shed || waited >= LONGEST_WAIT_MILLIS) {
            refuse(line, waiter.call(), now);
            return;
        }
        boolean costly = line.ordinary.size() >= COSTLY_LINE;
        detector.moved(now, waited, waiting, senders);
        quickDetector.moved(now, waited, waiting, costly ? senders : 0);
        // The verdict is the service's, but it falls only on the games whose own calls pile up.
        if (waited >= LATE_MILLIS || line.ordinary.size() >= LONG_LINE / 2) {
            heed(detector, line, now);
        }
        if (costly && processorFull.getAsBoolean()) {
            heed(quickDetector, line, now);
        }
        start(line, waiter.call());
    }

    private static void heed(OverloadDetector verdict, Line line, long now) {
        if (verdict.isNearlyOverloaded()) {
            line.strainedUntil = now + CALM_MILLIS;
        }
        if (verdict.isOverloaded()) {
            line.sheddingUntil = now + CALM_MILLIS;
        }
    }

    private void refuse(Line line, Call call, long now) {
        if (holds(line.sheddingUntil, now)) {
            line.sheddingUntil = now + CALM_MILLIS;
            line.strainedUntil = now + CALM_MILLIS;
        } else {
            detector.overflowed();
        }
        call.refuse().run();
    }
}

package dev.rejoin.gateway.overload;

import static dev.rejoin.gateway.overload.AdmissionQueue.LONG_LINE;
import static dev.rejoin.gateway.overload.AdmissionQueue.MOST_PARKED;
import static dev.rejoin.gateway.overload.AdmissionQueue.PLACES_PER_GAME;
import static dev.rejoin.gateway.overload.AdmissionQueue.SHORT_LINE;
import static dev.rejoin.gateway.overload.Priority.NEWCOMER;
import static dev.rejoin.gateway.overload.Priority.ORDINARY;
import static dev.rejoin.gateway.overload.Priority.VITAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.gateway.overload.AdmissionQueue.Call;
import dev.rejoin.gateway.route.ApiOperation;
import dev.rejoin.gateway.route.ApiOperations;
import dev.rejoin.testkit.ManualTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A service that answers so many calls in each tick of 10 ms, oldest first. It never answers those of "stuck". */
class AdmissionQueueTest {
    private static final int SECOND = 100;

    private final ManualTime time = new ManualTime();
    private final AdmissionQueue queue = new AdmissionQueue(1, () -> this.processorFull, time);
    private final Deque<Call> underWay = new ArrayDeque<>();
    private final List<Call> refused = new ArrayList<>();
    private boolean processorFull;
    private int senders;
    private int answered;

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 20, 80})
    void ofThreeTimesTheCapacityTheExcessIsRefusedAndChatPasses(int capacity) {
        for (int tick = 0; tick < 6 * SECOND; tick++) {
            run(1, 3 * capacity, capacity);
            assertThat(queue.waiting()).isLessThanOrEqualTo(LONG_LINE);
        }
        refused.clear();
        answered = 0;
        for (int tick = 0; tick < 5 * SECOND; tick++) {
            if (tick % 4 == 0) {
                offer("busy", VITAL, 1);
                offer("quiet", ORDINARY, 1);
            }
            run(1, 3 * capacity, capacity);
            assertThat(queue.waiting()).isLessThanOrEqualTo(SHORT_LINE + 2);
        }
        assertThat(answered).isEqualTo(5 * SECOND * capacity);
        assertThat(refused)
                .hasSizeGreaterThan(answered)
                .allMatch(call -> call.priority() == ORDINARY && call.game().equals("busy"));
        assertThat(queue.isStrained("busy")).isTrue();
        assertThat(queue.isStrained("quiet")).isFalse();

        run(3 * SECOND, capacity / 2, capacity);
        assertThat(queue.isStrained("busy")).isFalse();
        refused.clear();
        offer("busy", ORDINARY, 1000);
        assertThat(refused).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 12})
    void withNoCpuTimeToSpareTheExcessIsRefusedWithinASecondAndFewerCallsCompeteWithChat(int capacity) {
        processorFull = true;
        run(3 * SECOND / 4, 3 * capacity, capacity);
        assertThat(queue.waiting()).as("the backlog goes too").isLessThanOrEqualTo(SHORT_LINE + 1);

        run(3 * SECOND, 3 * capacity, capacity);
        assertThat(underWay).hasSize(AdmissionQueue.PLACES_WHEN_STARVED);
        offer("busy", VITAL, 20);
        assertThat(underWay).hasSize(AdmissionQueue.PLACES_WHEN_STARVED + 20);
        queue.finished(underWay.removeFirst());
        assertThat(underWay.getLast().priority())
                .as("chat takes none of those places")
                .isEqualTo(ORDINARY);

        processorFull = false;
        run(SECOND, 3 * capacity, capacity);
        assertThat(underWay).hasSize(PLACES_PER_GAME);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMildOverloadIsFoundToo(boolean full) {
        processorFull = full;
        run(6 * SECOND, 2, 1);
        assertThat(refused).isNotEmpty();
    }

    @Test
    void aShortRushOnAFullMachineRefusesNothing() {
        processorFull = true;
        runCalmly(SECOND, 5, 1);
        runCalmly(3 * SECOND, 5, 10);
    }

    @Test
    void loginsAreToBeRefusedBeforeAnythingElseIs() {
        for (int tick = 0; tick < 5 * SECOND && !queue.isStrained("busy"); tick++) {
            run(1, 15, 5);
        }
        assertThat(queue.isStrained("busy")).isTrue();
        assertThat(refused).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPauseRefusesNothingThoughItsBacklogLastsLong(boolean full) {
        processorFull = full;
        run(SECOND, 5, 6);
        run(5 * SECOND, 5, 0);
        // On a full machine, logins wait a moment for the backlog.
        run(full ? 3 * SECOND : 0, 5, 6);
        runCalmly(30 * SECOND, 5, 6);
        assertThat(queue.waiting()).isZero();
    }

    @Test
    void aColdStartRefusesNothing() {
        runCalmly(2 * SECOND, 5, 1);
        runCalmly(3 * SECOND, 5, 5);
        runCalmly(3 * SECOND, 5, 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSlowMachineRefusesNothingOfABurstOrOfClientsWhoWaitForTheirAnswers(boolean full) {
        processorFull = full;
        offer("busy", ORDINARY, 600);
        runCalmly(30 * SECOND, 1, 1);
        runCalmly(6 * SECOND, 0, 1);
        assertThat(underWay).isEmpty();
    }

    @Test
    void aFewGreedyAddressesCostNobodyElseARequest() {
        for (int tick = 0; tick < 20 * SECOND; tick++) {
            for (int i = 0; i < 8; i++) {
                submit("busy", "greedy" + i % 4, ORDINARY);
            }
            run(1, 1, 3);
            assertThat(queue.isStrained("busy")).isFalse();
        }
        assertThat(refused).isNotEmpty().allMatch(call -> call.sender().startsWith("greedy"));
    }

    @Test
    void aGameThatHangsHasABoundedLineAndCostsOthersNothing() {
        offer("busy", ORDINARY, 1);
        for (int tick = 0; tick < 10 * SECOND; tick++) {
            offer("stuck", ORDINARY, 10);
            run(1, 5, 5);
        }
        assertThat(answered).isEqualTo(10 * SECOND * 5);
        assertThat(queue.waiting()).isEqualTo(LONG_LINE);
        assertThat(refused).isNotEmpty().allMatch(call -> call.game().equals("stuck"));
    }

    @Test
    void whatHasWaitedTenSecondsIsNotCarriedOut() {
        offer("busy", ORDINARY, PLACES_PER_GAME + 5);
        time.advanceSeconds(10);
        run(1, 0, PLACES_PER_GAME);
        assertThat(refused).hasSize(5);
        assertThat(underWay).isEmpty();
    }

    /** A service that hangs ends a call only by its timeout, so a little chat is enough to keep all its places. */
    @Test
    void aCallIsRefusedAfterTenSecondsEvenIfChatLeavesItNoPlace() {
        offer("busy", VITAL, PLACES_PER_GAME + AdmissionQueue.VITAL_PLACES);
        for (int second = 1; second <= 10; second++) {
            assertThat(refused).isEmpty();
            offer("busy", VITAL, 1);
            submit("busy", "first", ORDINARY);
            submit("busy", second == 1 ? "first" : "later" + second, ORDINARY);
            time.advanceSeconds(1);
            run(1, 0, 1);
        }
        assertThat(refused).extracting(Call::sender).containsExactly("first", "first");

        run(SECOND, 0, PLACES_PER_GAME);
        assertThat(queue.waiting()).isZero();
        assertThat(underWay).isEmpty();
    }

    @Test
    void loginsTakeNoPlacesAndAreBoundedToo() {
        offer("busy", NEWCOMER, MOST_PARKED + 1);
        offer("busy", ORDINARY, PLACES_PER_GAME);
        assertThat(refused).hasSize(1);
        assertThat(queue.waiting()).isZero();
    }

    @Test
    void everyOperationWithAPriorityExists() {
        assertThat(ApiOperations.ALL.stream().map(ApiOperation::id))
                .containsAll(Priority.NEWCOMERS)
                .containsAll(Priority.PARKED_CALLS)
                .containsAll(Priority.VITAL_CALLS);
    }

    private void runCalmly(int ticks, int offered, int capacity) {
        for (int tick = 0; tick < ticks; tick++) {
            run(1, offered, capacity);
            assertThat(queue.isStrained("busy")).isFalse();
        }
        assertThat(refused).isEmpty();
    }

    private void run(int ticks, int offered, int capacity) {
        for (int tick = 0; tick < ticks; tick++) {
            time.advance(Duration.ofMillis(10));
            for (int step = 0; step < Math.max(offered, capacity); step++) {
                if (step * capacity % Math.max(offered, capacity) < capacity && !underWay.isEmpty()) {
                    answered++;
                    queue.finished(underWay.removeFirst());
                }
                offer("busy", ORDINARY, step < offered ? 1 : 0);
            }
        }
    }

    private void offer(String game, Priority priority, int count) {
        for (int i = 0; i < count; i++) {
            submit(game, "player" + senders++, priority);
        }
    }

    private void submit(String game, String sender, Priority priority) {
        Call noted = new Call(game, sender, priority, () -> {}, () -> {});
        Runnable start = game.equals("stuck") ? () -> {} : () -> underWay.add(noted);
        queue.submit(new Call(game, sender, priority, start, () -> refused.add(noted)));
    }
}

package dev.rejoin.platform.backplane;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The events in memory, each kept once and known by a number. Mailboxes hold these numbers: with references, every
 * event to a room would make the collector look through each member's mailbox. It is not safe for several threads.
 */
final class EventStore {
    private static final int FIRST_CAPACITY = 64;

    private @Nullable String[] events = new String[FIRST_CAPACITY];
    private int[] holders = new int[FIRST_CAPACITY];
    private int[] lengths = new int[FIRST_CAPACITY];
    private int[] freeNumbers = new int[FIRST_CAPACITY];
    private int free;
    private int used;

    /** The caller is its first holder. */
    int add(String event) {
        int number = free > 0 ? freeNumbers[--free] : newNumber();
        events[number] = event;
        holders[number] = 1;
        lengths[number] = event.length();
        return number;
    }

    void hold(int number) {
        holders[number]++;
    }

    /** Once its last holder has done this, the number is another event's. */
    void release(int number) {
        if (--holders[number] == 0) {
            events[number] = null;
            freeNumbers[free++] = number;
        }
    }

    String event(int number) {
        return requireNonNull(events[number]);
    }

    int length(int number) {
        return lengths[number];
    }

    int count() {
        return used - free;
    }

    private int newNumber() {
        if (used == events.length) {
            events = Arrays.copyOf(events, 2 * used);
            holders = Arrays.copyOf(holders, 2 * used);
            lengths = Arrays.copyOf(lengths, 2 * used);
            freeNumbers = Arrays.copyOf(freeNumbers, 2 * used);
        }
        return used++;
    }
}

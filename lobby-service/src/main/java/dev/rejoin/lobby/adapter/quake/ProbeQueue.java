package dev.rejoin.lobby.adapter.quake;

import static java.util.Objects.requireNonNull;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** Whom to ask next. Addresses take turns, so that a flood in the name of a few holds up nobody else. Not thread-safe. */
final class ProbeQueue<T> {
    private final int maxRunning;
    private final int maxRunningPerAddress;
    private final int maxHeld;
    private final Set<InetSocketAddress> held = new HashSet<>();
    private final Map<InetAddress, AddressQueue<T>> queues = new HashMap<>();
    /** The lines that have something waiting and may start it. */
    private final Set<AddressQueue<T>> ready = new LinkedHashSet<>();

    private int running;

    private static final class AddressQueue<T> {
        private final Queue<T> waiting = new ArrayDeque<>(1);
        private int running;
    }

    /** @param maxHeld past it only an address's first probe is taken, and past twice as many none */
    ProbeQueue(int maxRunning, int maxRunningPerAddress, int maxHeld) {
        this.maxRunning = maxRunning;
        this.maxRunningPerAddress = maxRunningPerAddress;
        this.maxHeld = maxHeld;
    }

    /** False if there is no room. A target that is waiting or running already is not asked twice. */
    boolean offer(InetSocketAddress target, T probe) {
        if (held.contains(target)) {
            return true;
        }
        if (held.size() >= (queues.containsKey(target.getAddress()) ? maxHeld : 2 * maxHeld)) {
            return false;
        }
        held.add(target);
        AddressQueue<T> line = queues.computeIfAbsent(target.getAddress(), unused -> new AddressQueue<>());
        line.waiting.add(probe);
        markIfReady(line);
        return true;
    }

    /** A probe that may start now. It runs until {@link #finished}. */
    Optional<T> next() {
        if (running == maxRunning || ready.isEmpty()) {
            return Optional.empty();
        }
        AddressQueue<T> line = ready.iterator().next();
        ready.remove(line);
        T probe = line.waiting.remove();
        line.running++;
        running++;
        markIfReady(line);
        return Optional.of(probe);
    }

    void finished(InetSocketAddress target) {
        AddressQueue<T> line = requireNonNull(queues.get(target.getAddress()));
        held.remove(target);
        running--;
        line.running--;
        markIfReady(line);
        if (line.running == 0 && line.waiting.isEmpty()) {
            queues.remove(target.getAddress());
        }
    }

    /** Waiting or running. */
    int size() {
        return held.size();
    }

    private void markIfReady(AddressQueue<T> line) {
        if (!line.waiting.isEmpty() && line.running < maxRunningPerAddress) {
            ready.add(line);
        }
    }
}

package dev.rejoin.lobby.adapter.quake;

import dev.rejoin.platform.limit.FairQueue;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Whom to ask next. Addresses take turns, so that a flood in the name of a few holds up nobody else. Not thread-safe. */
final class ProbeQueue<T> {
    private final int maxRunning;
    private final int maxRunningPerAddress;
    private final int maxHeld;
    private final Set<InetSocketAddress> held = new HashSet<>();
    private final FairQueue<Waiting<T>> waiting = new FairQueue<>();
    private final Map<String, Integer> runningByAddress = new HashMap<>();

    private record Waiting<T>(String address, T probe) {}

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
        String address = addressOf(target);
        boolean first = waiting.sizeOf(address) == 0 && !runningByAddress.containsKey(address);
        if (held.size() >= (first ? 2 * maxHeld : maxHeld)) {
            return false;
        }
        held.add(target);
        waiting.add(address, new Waiting<>(address, probe));
        return true;
    }

    /** A probe that may start now. It runs until {@link #finished}. */
    Optional<T> next() {
        if (held.size() - waiting.size() == maxRunning) {
            return Optional.empty();
        }
        Optional<Waiting<T>> next = Optional.ofNullable(
                waiting.poll(each -> runningByAddress.getOrDefault(each.address(), 0) < maxRunningPerAddress));
        next.ifPresent(started -> runningByAddress.merge(started.address(), 1, Integer::sum));
        return next.map(Waiting::probe);
    }

    void finished(InetSocketAddress target) {
        held.remove(target);
        runningByAddress.computeIfPresent(addressOf(target), (address, count) -> count == 1 ? null : count - 1);
    }

    /** Waiting or running. */
    int size() {
        return held.size();
    }

    private static String addressOf(InetSocketAddress target) {
        return target.getAddress().getHostAddress();
    }
}

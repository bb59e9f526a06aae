package dev.rejoin.platform.net;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory that all of an application's connections hold in unsent answers and unhandled input. Past the
 * bound, the addresses that hold the most lose their fullest connections.
 */
final class BufferBudget {
    private final Set<Account> accounts = ConcurrentHashMap.newKeySet();
    private final AtomicLong total = new AtomicLong();
    private final AtomicBoolean shedding = new AtomicBoolean();
    private final long limit;

    /** What one connection holds. */
    final class Account {
        private final String subscriber;
        private final Runnable drop;
        private long held;
        private boolean closed;

        private Account(String subscriber, Runnable drop) {
            this.subscriber = subscriber;
            this.drop = drop;
        }

        void hold(long bytes) {
            if (change(bytes) > limit && shedding.compareAndSet(false, true)) {
                try {
                    shed();
                } finally {
                    shedding.set(false);
                }
            }
        }

        void release(long bytes) {
            change(-bytes);
        }

        /** Gives back all that it holds, and counts nothing more. */
        synchronized void close() {
            change(-held);
            closed = true;
            accounts.remove(this);
        }

        private synchronized long held() {
            return held;
        }

        private synchronized long change(long bytes) {
            if (closed) {
                return 0;
            }
            held += bytes;
            return total.addAndGet(bytes);
        }
    }

    private record Holding(Account account, long bytes) {}

    private static final class Address {
        private final Queue<Holding> fullestFirst =
                new PriorityQueue<>(Comparator.comparingLong(Holding::bytes).reversed());
        private long bytes;
    }

    BufferBudget(long limit) {
        this.limit = limit;
    }

    /** @param drop ends the connection. Any thread may call it, with any lock held. */
    Account open(String subscriber, Runnable drop) {
        Account account = new Account(subscriber, drop);
        accounts.add(account);
        return account;
    }

    long total() {
        return total.get();
    }

    /** Frees a quarter, so that the search is rare. */
    private void shed() {
        Map<String, Address> addresses = new HashMap<>();
        for (Account account : accounts) {
            long bytes = account.held();
            if (bytes > 0) {
                Address address = addresses.computeIfAbsent(account.subscriber, unused -> new Address());
                address.fullestFirst.add(new Holding(account, bytes));
                address.bytes += bytes;
            }
        }
        Queue<Address> fullestFirst = new PriorityQueue<>(
                Comparator.comparingLong((Address address) -> address.bytes).reversed());
        fullestFirst.addAll(addresses.values());
        long excess = fullestFirst.stream().mapToLong(address -> address.bytes).sum() - limit * 3 / 4;
        while (excess > 0) {
            Address address = fullestFirst.remove();
            Holding holding = address.fullestFirst.remove();
            holding.account().close();
            holding.account().drop.run();
            excess -= holding.bytes();
            address.bytes -= holding.bytes();
            if (address.bytes > 0) {
                fullestFirst.add(address);
            }
        }
    }
}

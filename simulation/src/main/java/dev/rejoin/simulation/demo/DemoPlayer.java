package dev.rejoin.simulation.demo;

import dev.rejoin.client.Event;
import dev.rejoin.client.Login;
import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.Session;
import dev.rejoin.client.SignUp;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.simulation.SimulationException;
import java.net.URI;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One player of a demo: a client, and the events that it has received. */
final class DemoPlayer implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 15;

    final RejoinClient client;
    final String name;
    final String password = Ids.secret();
    final String email = Ids.random() + "@demo.invalid";
    final int id;

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    /** Signs up. */
    DemoPlayer(URI game, String name) {
        this(game, name, true);
    }

    static DemoPlayer withoutEmail(URI game, String name) {
        return new DemoPlayer(game, name, false);
    }

    private DemoPlayer(URI game, String name, boolean givesEmail) {
        this.client = RejoinClient.create(game);
        this.name = name;
        SignUp signUp = new SignUp(name, password);
        this.id = client.signUp(givesEmail ? signUp.email(email) : signUp).id();
        client.on(Event.class, events::add);
    }

    Session logIn() {
        return client.logIn(Login.byEmail(email, password));
    }

    <E extends Event> E next(Class<E> type) {
        return next(type, event -> true);
    }

    /** Waits for an event, and passes over those before it. */
    <E extends Event> E next(Class<E> type, Predicate<E> wanted) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        try {
            for (Event event; (event = events.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) != null; ) {
                if (type.isInstance(event) && wanted.test(type.cast(event))) {
                    return type.cast(event);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new SimulationException(
                name + " did not get the event " + type.getSimpleName() + " within " + TIMEOUT_SECONDS + " s.");
    }

    @Override
    public void close() {
        client.close();
    }
}

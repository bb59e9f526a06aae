package dev.rejoin.contracts.live;

import java.util.Collection;
import java.util.function.Consumer;

/** For a scheduled task that works on many things, such as games. */
public final class Independently {
    private Independently() {}

    /** A failure with one thing does not hold up the others. The last failure is thrown at the end. */
    public static <T> void forEach(Collection<T> things, Consumer<T> work) {
        RuntimeException failure = null;
        for (T thing : things) {
            try {
                work.accept(thing);
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}

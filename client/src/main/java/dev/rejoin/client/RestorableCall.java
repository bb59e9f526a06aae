package dev.rejoin.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that a session has set and Rejoin can lose, a room or a presence, kept as the call that sets it. */
final class RestorableCall {

    private final ActiveSession session;
    private volatile @Nullable ApiCall setter;
    private volatile @Nullable String name;

    RestorableCall(ActiveSession session, @Nullable ApiCall setter) {
        this.session = session;
        this.setter = setter;
    }

    // Calls go out under the lock, so that a restore cannot overtake a newer choice and undo it.

    synchronized void set(String name, ApiCall call) {
        session.send(call);
        this.setter = call;
        this.name = name;
    }

    /** Forgets first, so that what the caller gave up is not brought back even if the call fails. */
    synchronized void unset(String name, ApiCall call) {
        if (name.equals(this.name)) {
            forget();
        }
        session.send(call);
    }

    synchronized void restore() {
        ApiCall call = setter;
        try {
            if (call != null) {
                session.sendOnce(call);
            }
        } catch (RejoinException e) {
            if (e.isRefusal()) {
                forget();
            }
            throw e;
        }
    }

    Optional<String> name() {
        return Optional.ofNullable(name);
    }

    private void forget() {
        setter = null;
        name = null;
    }
}

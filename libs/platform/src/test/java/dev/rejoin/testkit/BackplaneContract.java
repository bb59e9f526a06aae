package dev.rejoin.testkit;

import dev.rejoin.platform.backplane.Backplane;

/**
 * A backplane is tested by a subclass each of {@link RecordsContract}, {@link MailboxesContract} and {@link
 * TopicsContract}. Their tests
 * allow for listeners that are called later, on another thread, and use names of their own, so that one server can
 * serve them all.
 */
abstract class BackplaneContract {
    /** The same one throughout a test. */
    protected abstract Backplane backplane();

    /** Empties the backplane as a restart does, and returns once it takes calls again. */
    protected abstract void loseEverything();
}

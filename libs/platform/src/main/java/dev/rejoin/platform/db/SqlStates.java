package dev.rejoin.platform.db;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a failure of PostgreSQL means, by its SQLSTATE. */
final class SqlStates {
    private SqlStates() {}

    static Optional<SQLException> causeOf(Throwable failure) {
        return causes(failure, SQLException.class).findFirst();
    }

    /** Connection, read-only, login, no such database, rollback, resources, state, shutdown, I/O. */
    static boolean isOutage(SQLException failure) {
        return is(failure, "(08|28|3D|40|53|55|57|58)...|25006|25P03|null");
    }

    static boolean isDeadlock(SQLException failure) {
        return is(failure, "40...");
    }

    static boolean isReadOnly(SQLException failure) {
        return is(failure, "25006");
    }

    /** It came after a wait for a lock, for a statement or for the network. */
    static boolean hasHung(SQLException failure) {
        return is(failure, "55P03|57014") || isTimeout(failure);
    }

    static boolean isTimeout(SQLException failure) {
        return causes(failure, SocketTimeoutException.class).findAny().isPresent();
    }

    /** A commit that fails like this may have taken effect, or may yet. */
    static boolean leavesOutcomeUnknown(SQLException failure) {
        return is(failure, "(08|53|57|58)...|null");
    }

    private static boolean is(SQLException failure, String states) {
        return String.valueOf(failure.getSQLState()).matches(states);
    }

    private static <T> Stream<T> causes(Throwable failure, Class<T> type) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(type::isInstance)
                .map(type::cast);
    }
}

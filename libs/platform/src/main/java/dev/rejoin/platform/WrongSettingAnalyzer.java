package dev.rejoin.platform;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;

/** Turns a start that failed on a setting into the one line that says so. */
public final class WrongSettingAnalyzer implements FailureAnalyzer {
    public static Optional<String> in(Throwable failure) {
        return refusedByRejoin(failure).or(() -> refusedBySpring(failure));
    }

    /** Rejoin's own code refuses a setting with an {@link IllegalArgumentException} that names it. */
    private static Optional<String> refusedByRejoin(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            StackTraceElement[] trace = cause.getStackTrace();
            if (cause instanceof IllegalArgumentException
                    && trace.length > 0
                    && trace[0].getClassName().startsWith("dev.rejoin.")) {
                return Optional.ofNullable(cause.getMessage());
            }
        }
        return Optional.empty();
    }

    /** The first exception comes from the binder, and the second from a setting that is read alone. */
    private static Optional<String> refusedBySpring(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof BindException unbound) {
                return Optional.of(line(unbound.getName().toString(), cause));
            }
            if (cause instanceof InvalidConfigurationPropertyValueException invalid) {
                return Optional.of(line(invalid.getName(), cause));
            }
        }
        return Optional.empty();
    }

    private static String line(String setting, Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        String reason = Objects.toString(root.getMessage(), root.getClass().getSimpleName());
        return "The setting " + setting + " is wrong: " + reason.replaceAll("\\s+", " ");
    }

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return in(failure).map(line -> new FailureAnalysis(line, null, failure)).orElse(null);
    }
}

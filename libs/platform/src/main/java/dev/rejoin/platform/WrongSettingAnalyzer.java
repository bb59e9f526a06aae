package dev.rejoin.platform;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;

/** Turns a start that failed on a setting into the one line that says so. */
public final class WrongSettingAnalyzer implements FailureAnalyzer {
    /** Rejoin's own code refuses a setting with an {@link IllegalArgumentException} that names it. */
    public static Optional<String> in(Throwable failure) {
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

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return in(failure).map(line -> new FailureAnalysis(line, null, failure)).orElse(null);
    }
}

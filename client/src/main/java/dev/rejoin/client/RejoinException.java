package dev.rejoin.client;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A call failed: Rejoin refused it, or gave no usable answer. */
public final class RejoinException extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final int status;
    private final String code;
    private final String detail;
    private @Nullable Duration retryAfter;
    private Availability.@Nullable Status availability;
    private Event.SessionClosed.Reason closeReason = Event.SessionClosed.Reason.UNKNOWN;
    private boolean retried;

    private RejoinException(Object subject, int status, String code, String detail, @Nullable Throwable cause) {
        super(subject + ": " + (status == 0 ? "" : status + " ") + code + ": " + detail, cause);
        this.status = status;
        this.code = code;
        this.detail = detail;
    }

    static RejoinException refusal(ApiCall call, int status, String body, @Nullable Duration retryAfter) {
        Problem problem = Problem.read(body);
        String detail = Objects.requireNonNullElse(problem.detail(), "The answer does not say what went wrong");
        String code = Objects.requireNonNullElse(problem.code(), "bad-response");
        RejoinException refusal = new RejoinException(call, status, code, detail, null);
        refusal.retryAfter = retryAfter;
        refusal.availability = problem.availability();
        refusal.closeReason = Objects.requireNonNullElse(problem.reason(), refusal.closeReason);
        return refusal;
    }

    static RejoinException unreachable(ApiCall call, String server, Throwable cause) {
        return new RejoinException(call, 0, "unreachable", "No answer from " + server + " (" + cause + ")", cause);
    }

    static RejoinException interrupted(ApiCall call, InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new RejoinException(call, 0, "interrupted", "The calling thread was interrupted", cause);
    }

    static RejoinException badResponse(ApiCall call, int status, String detail, @Nullable Throwable cause) {
        return new RejoinException(call, status, "bad-response", detail, cause);
    }

    static RejoinException notJoined(String join, String code, String detail) {
        return new RejoinException("Join " + join, 0, code, detail, null);
    }

    static RejoinException notLoggedIn(ApiCall call) {
        return new RejoinException(call, 401, "no-session", "Not logged in, or the session has ended", null);
    }

    /** Makes a call, and gives nothing if the answer is {@code not-found}. */
    static <T> Optional<T> unlessNotFound(Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (RejoinException e) {
            if (e.is("not-found")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The HTTP status, or 0 if no answer came. */
    public int status() {
        return status;
    }

    /**
     * The API's stable code, such as {@code full} or {@code bad-credentials}; or one of the client's own:
     * {@code unreachable}, {@code interrupted}, {@code bad-response}, {@code refused} and {@code no-path}.
     */
    public String code() {
        return code;
    }

    /** The cause, in words for people. */
    public String detail() {
        return detail;
    }

    /** How long Rejoin asked the caller to wait. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** Present when a login was refused because the game is under maintenance or retired. */
    public Optional<Availability.Status> availability() {
        return Optional.ofNullable(availability);
    }

    boolean is(String code) {
        return this.code.equals(code);
    }

    /** Whether the same request may well work in a moment. */
    boolean isTransient() {
        return is("unreachable") || status == 429 || (status >= 502 && status <= 504 && availability == null);
    }

    /** Whether the request itself was turned down, so that repeating it is no use however long one waits. */
    boolean isRefusal() {
        // A service that has just started may not have read the game's file yet.
        return status / 100 == 4 && status != 429 && !is("unknown-game");
    }

    /** Whether someone gave up waiting, so that the request may yet take effect. */
    boolean isTimeout() {
        return getCause() instanceof TimeoutException || status == 504;
    }

    Event.SessionClosed.Reason closeReason() {
        return closeReason;
    }

    /** Whether an earlier try went out, which may have worked although its reply was lost. */
    boolean wasRetried() {
        return retried;
    }

    RejoinException afterTries(int tries) {
        retried = tries > 1;
        return this;
    }

    private record Problem(
            @Nullable String code,
            @Nullable String detail,
            Event.SessionClosed.@Nullable Reason reason,
            Availability.@Nullable Status availability) {

        private static final Problem NONE = new Problem(null, null, null, null);

        static Problem read(String body) {
            try {
                return Objects.requireNonNullElse(ClientJson.MAPPER.readValue(body, Problem.class), NONE);
            } catch (JacksonException notAProblemDocument) {
                // A proxy in front of Rejoin sends error pages of its own.
                return NONE;
            }
        }
    }
}

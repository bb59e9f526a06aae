package dev.rejoin.contracts.state;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Tells motd-service what games ask for in vain, so that an operator can see which title to add or fix. Strangers
 * choose this text, so it is cut, and a flood of it is left uncounted.
 */
public final class RefusedRequests {
    public static final String UNKNOWN_GAME = "unknown-game";

    private static final int MAX_KINDS_PER_PERIOD = 64;
    private static final int GAMENAME_LENGTH = 40;
    private static final int DETAIL_LENGTH = 300;

    private final LiveTopic<Report> topic;
    private final Map<Kind, Count> unreported = new HashMap<>();

    /** Requests that were refused for the same cause. */
    public record Kind(String port, @Nullable String gamename, String cause) {}

    /** The detail is that of the latest request. */
    public record Count(Kind kind, long count, String detail) {}

    public record Report(List<Count> counts) {}

    public RefusedRequests(LiveTopics topics) {
        this.topic = topic(topics);
    }

    public static LiveTopic<Report> topic(LiveTopics topics) {
        return topics.topic("refused-requests", Report.class);
    }

    /** A gamename that no game file has. It does not block. */
    public void unknownGame(WellKnownPort port, String gamename) {
        add(port, gamename, UNKNOWN_GAME, "");
    }

    /**
     * It does not block.
     *
     * @param cause one of a fixed few, such as {@code wrong-key} or {@code unknown-command}
     * @param detail what was asked, such as a filter or a command's name; never a password, an email or a player's words
     */
    public void add(WellKnownPort port, @Nullable String gamename, String cause, String detail) {
        add(port.id(), gamename, cause, detail);
    }

    /** For a request that came by another way than a {@link WellKnownPort}. */
    public synchronized void add(String port, @Nullable String gamename, String cause, String detail) {
        Kind kind = new Kind(port, gamename == null ? null : printable(gamename, GAMENAME_LENGTH), cause);
        if (unreported.size() < MAX_KINDS_PER_PERIOD || unreported.containsKey(kind)) {
            unreported.merge(
                    kind,
                    new Count(kind, 1, printable(detail, DETAIL_LENGTH)),
                    (before, now) -> new Count(kind, before.count() + 1, now.detail()));
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void report() {
        List<Count> counts = take();
        if (!counts.isEmpty()) {
            Object unused = topic.publish(new Report(counts));
        }
    }

    private synchronized List<Count> take() {
        List<Count> counts = List.copyOf(unreported.values());
        unreported.clear();
        return counts;
    }

    private static String printable(String text, int length) {
        StringBuilder shown = new StringBuilder();
        text.chars().limit(length).forEach(c -> shown.append(c >= ' ' && c <= '~' ? (char) c : '?'));
        return shown.toString();
    }
}

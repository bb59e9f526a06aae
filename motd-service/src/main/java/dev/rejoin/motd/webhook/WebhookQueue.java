package dev.rejoin.motd.webhook;

import dev.rejoin.contracts.announce.Announcement;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.RecordTable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * What waits for each webhook. Every replica is given each announcement, and all share one record for each webhook, so a
 * line is accepted once and taken once. The records belong to no game, as they would keep it in use.
 */
@Component
public class WebhookQueue {
    /** Between two posts. It is longer than a post may take, so that they keep their order. */
    private static final Duration PAUSE = Duration.ofSeconds(30);

    /** Older lines are no news any more. */
    private static final Duration MAX_AGE = Duration.ofHours(1);

    private static final int MAX_WAITING = 100;

    private final RecordTable<Backlog> backlogs;
    private final Limits.Allowance perGame;
    private final Limits.Allowance perSource;
    private final Duration remembered;
    private final Clock clock;

    public record Line(Announcement announcement, Instant at) {}

    record Accepted(Announcement.Kind kind, String subject, String source, Instant at) {}

    record Backlog(List<Line> waiting, List<Accepted> accepted, Instant nextPostAt) {}

    public WebhookQueue(Backplane backplane, Limits limits, Clock clock) {
        this.perGame = limits.of(Rate.ANNOUNCEMENTS_PER_GAME);
        this.perSource = limits.of(Rate.ANNOUNCEMENTS_PER_SOURCE);
        this.remembered = Collections.max(List.of(MAX_AGE, perGame.period(), perSource.period()));
        this.clock = clock;
        this.backlogs = RecordTable.deploymentWide(
                backplane,
                "webhook-backlogs",
                Backlog.class,
                backlog -> clock.instant().plus(remembered),
                clock);
    }

    /** False if a limit keeps it out. A repeat is passed over, and is no failure. */
    public boolean offer(Webhook webhook, Announcement news) {
        Instant now = clock.instant();
        Predicate<Accepted> same =
                old -> old.kind() == news.kind() && old.subject().equals(news.subject());
        Backlog after = backlogs.update(webhook.name(), stored -> {
                    Backlog backlog = current(stored, now);
                    List<Accepted> ofKind = backlog.accepted().stream()
                            .filter(old -> old.kind() == news.kind())
                            .toList();
                    if (ofKind.stream().anyMatch(same)
                            || backlog.waiting().size() >= MAX_WAITING
                            || isUsedUp(perGame, ofKind.stream(), now)
                            || isUsedUp(
                                    perSource,
                                    ofKind.stream().filter(old -> old.source().equals(news.source())),
                                    now)) {
                        return stored;
                    }
                    return new Backlog(
                            joined(backlog.waiting(), List.of(new Line(news, now))),
                            joined(
                                    backlog.accepted(),
                                    List.of(new Accepted(news.kind(), news.subject(), news.source(), now))),
                            backlog.nextPostAt());
                })
                .after();
        return after != null && after.accepted().stream().anyMatch(same);
    }

    /**
     * The lines of the next post, or none if it is too early. They are the caller's alone, and are lost if it dies.
     *
     * @param fitting says how many of the first lines fit into one post
     */
    public List<Line> take(Webhook webhook, ToIntFunction<List<Line>> fitting) {
        Instant now = clock.instant();
        LiveTable.Change<Backlog> change = backlogs.update(webhook.name(), stored -> {
            Backlog backlog = current(stored, now);
            List<Line> waiting = backlog.waiting();
            return waiting.isEmpty() || now.isBefore(backlog.nextPostAt())
                    ? stored
                    : new Backlog(
                            waiting.subList(fitting.applyAsInt(waiting), waiting.size()),
                            backlog.accepted(),
                            now.plus(PAUSE));
        });
        if (!change.changed()) {
            return List.of();
        }
        List<Line> waiting = current(change.before(), now).waiting();
        return waiting.subList(0, fitting.applyAsInt(waiting));
    }

    /** For lines that certainly were not posted. */
    public void putBack(Webhook webhook, List<Line> lines, Duration wait) {
        Instant now = clock.instant();
        backlogs.update(webhook.name(), stored -> {
            Backlog backlog = current(stored, now);
            return new Backlog(
                    joined(lines, backlog.waiting()).stream().limit(MAX_WAITING).toList(),
                    backlog.accepted(),
                    Collections.max(List.of(backlog.nextPostAt(), now.plus(wait))));
        });
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void sweep() {
        backlogs.removeDue(clock.instant());
    }

    private Backlog current(@Nullable Backlog stored, Instant now) {
        return stored == null
                ? new Backlog(List.of(), List.of(), now)
                : new Backlog(
                        stored.waiting().stream()
                                .filter(line -> line.at().plus(MAX_AGE).isAfter(now))
                                .toList(),
                        stored.accepted().stream()
                                .filter(old -> old.at().plus(remembered).isAfter(now))
                                .toList(),
                        stored.nextPostAt());
    }

    private static boolean isUsedUp(Limits.Allowance allowance, Stream<Accepted> accepted, Instant now) {
        return accepted.filter(old -> old.at().plus(allowance.period()).isAfter(now))
                        .count()
                >= allowance.count();
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

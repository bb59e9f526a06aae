package dev.rejoin.contracts.match;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.client.RestClientException;

/**
 * Players' ratings, from match-service. They are kept, and once in a few seconds one call finds out whose have changed.
 * While that service is down the last known ones stand, and nothing fails.
 */
public final class RatingCache {
    private static final Logger log = LoggerFactory.getLogger(RatingCache.class);
    private static final Duration FRESH_FOR = Duration.ofSeconds(5);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(3);

    /** For what the changes miss: a scale that moved and moved back between two calls. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);

    private static final int MAX_KNOWN = 200_000;
    private static final long STALE_ROUND = -1;

    private final MatchApi match;
    private final Clock clock;
    private final Cache<Key, CachedRating> known =
            Caffeine.newBuilder().maximumSize(MAX_KNOWN).executor(Runnable::run).build();
    private final Map<String, FeedPosition> positions = new ConcurrentHashMap<>();

    private record Key(String game, int profileId) {}

    /** @param round that of its game's position when it was asked for */
    private record CachedRating(Rating rating, long round, long staleAtMillis) {}

    /** How far one game's changes have been followed. A round ends when some come in. */
    private static final class FeedPosition {
        volatile Instant checkAt = Instant.MIN;
        volatile @Nullable Instant pausedUntil;
        volatile long round;
        volatile long validFromRound;
        MatchApi.RatingState state = new MatchApi.RatingState(0, "");
    }

    public RatingCache(MatchApi match, Clock clock) {
        this.match = match;
        this.clock = clock;
    }

    public Rating of(Game game, int profileId) {
        refresh(game, List.of(profileId));
        return lastKnown(game, profileId);
    }

    /** Asks again however new the last answer is, so that a promotion admits a player at once. */
    public Rating latest(Game game, int profileId) {
        markStale(game, profileId);
        return of(game, profileId);
    }

    /** The whole profiles, in the same order. */
    public List<ProfileView> view(Game game, List<ProfileSummary> cards) {
        refresh(game, cards.stream().map(ProfileSummary::id).toList());
        return cards.stream().map(card -> card.view(lastKnown(game, card.id()))).toList();
    }

    public ProfileView view(Game game, ProfileSummary card) {
        return card.view(of(game, card.id()));
    }

    private Rating lastKnown(Game game, int profileId) {
        CachedRating last = known.getIfPresent(new Key(game.id(), profileId));
        return last == null ? Rating.NONE : last.rating();
    }

    private void markStale(Game game, int profileId) {
        known.asMap()
                .computeIfPresent(
                        new Key(game.id(), profileId), (key, last) -> new CachedRating(last.rating(), STALE_ROUND, 0));
    }

    private void refresh(Game game, List<Integer> profileIds) {
        if (profileIds.isEmpty()) {
            return;
        }
        FeedPosition position = positions.computeIfAbsent(game.id(), id -> new FeedPosition());
        Instant now = clock.instant();
        if (isPaused(position, now)) {
            return;
        }
        try {
            if (!now.isBefore(position.checkAt)) {
                followChanges(game, position, now);
            }
            List<Integer> stale = profileIds.stream()
                    .filter(id -> {
                        CachedRating last = known.getIfPresent(new Key(game.id(), id));
                        return last == null
                                || last.round() < position.validFromRound
                                || now.toEpochMilli() >= last.staleAtMillis();
                    })
                    .distinct()
                    .limit(MatchApi.MAX_RATINGS)
                    .toList();
            if (!stale.isEmpty() && !isPaused(position, now)) {
                fetch(game, position, stale, now);
            }
        } catch (RestClientException e) {
            pause(game, position, e);
        }
    }

    private void followChanges(Game game, FeedPosition position, Instant now) {
        synchronized (position) {
            if (now.isBefore(position.checkAt) || isPaused(position, now)) {
                return;
            }
            MatchApi.RatingChanges changes;
            try {
                changes = match.ratingChanges(game.id(), position.state);
            } catch (RestClientException e) {
                // Under the lock, or each who waits for it would try in turn.
                pause(game, position, e);
                return;
            }
            long round =
                    position.round + (changes.everyone() || !changes.profiles().isEmpty() ? 1 : 0);
            position.round = round;
            if (changes.everyone()) {
                position.validFromRound = round;
            }
            changes.profiles().forEach(id -> markStale(game, id));
            position.state = changes.now();
            position.checkAt = now.plus(FRESH_FOR);
            position.pausedUntil = null;
        }
    }

    private void fetch(Game game, FeedPosition position, List<Integer> profileIds, Instant now) {
        long round = position.round;
        Map<Integer, Rating> ratings =
                match.ratings(game.id(), new MatchApi.RatingQuery(profileIds)).ratings();
        long staleAt = now.plus(KEPT_FOR).toEpochMilli();
        ratings.forEach((id, rating) -> known.put(new Key(game.id(), id), new CachedRating(rating, round, staleAt)));
        // Changes that came in meanwhile may be newer than this answer.
        if (position.round != round) {
            profileIds.forEach(id -> markStale(game, id));
        }
        position.pausedUntil = null;
    }

    private static boolean isPaused(FeedPosition position, Instant now) {
        Instant until = position.pausedUntil;
        return until != null && now.isBefore(until);
    }

    private void pause(Game game, FeedPosition position, RestClientException cause) {
        if (position.pausedUntil == null) {
            log.warn(
                    "match-service gives no ratings for {}, so the last known ones stand: {}",
                    game.id(),
                    cause.getMessage());
        }
        position.pausedUntil = clock.instant().plus(PAUSE_AFTER_FAILURE);
    }
}

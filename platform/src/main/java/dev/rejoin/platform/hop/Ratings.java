package dev.rejoin.platform.hop;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.platform.api.Card;
import dev.rejoin.platform.api.ProfileView;
import dev.rejoin.platform.api.Rating;
import dev.rejoin.platform.game.Game;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.client.RestClientException;

/** Players' ratings, from match-service. While that is down the last known ones stand, and nothing fails. */
public final class Ratings {
    private static final Logger log = LoggerFactory.getLogger(Ratings.class);
    private static final Duration FRESH_FOR = Duration.ofSeconds(5);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(3);
    private static final int MAX_KNOWN = 100_000;

    private final MatchApi match;
    private final Clock clock;
    private final Cache<Key, Known> known =
            Caffeine.newBuilder().maximumSize(MAX_KNOWN).build();

    /** The games whose last call failed, and when to try again. */
    private final Map<String, Instant> pausedUntil = new ConcurrentHashMap<>();

    private record Key(String game, int profileId) {}

    private record Known(Rating rating, Instant staleAt) {}

    public Ratings(MatchApi match, Clock clock) {
        this.match = match;
        this.clock = clock;
    }

    public Rating of(Game game, int profileId) {
        refresh(game, List.of(profileId));
        return lastKnown(game, profileId);
    }

    /** Asks again however new the last answer is, so that a promotion admits a player at once. */
    public Rating latest(Game game, int profileId) {
        known.asMap()
                .computeIfPresent(new Key(game.id(), profileId), (key, last) -> new Known(last.rating(), Instant.MIN));
        return of(game, profileId);
    }

    /** The whole profiles, in the same order, for one call at most. */
    public List<ProfileView> view(Game game, List<Card> cards) {
        refresh(game, cards.stream().map(Card::id).toList());
        return cards.stream().map(card -> card.view(lastKnown(game, card.id()))).toList();
    }

    public ProfileView view(Game game, Card card) {
        return card.view(of(game, card.id()));
    }

    private Rating lastKnown(Game game, int profileId) {
        Known last = known.getIfPresent(new Key(game.id(), profileId));
        return last == null ? Rating.NONE : last.rating();
    }

    private void refresh(Game game, List<Integer> profileIds) {
        Instant now = clock.instant();
        List<Integer> stale = profileIds.stream()
                .filter(id -> {
                    Known last = known.getIfPresent(new Key(game.id(), id));
                    return last == null || !now.isBefore(last.staleAt());
                })
                .distinct()
                .limit(MatchApi.MAX_RATINGS)
                .toList();
        if (stale.isEmpty() || now.isBefore(pausedUntil.getOrDefault(game.id(), Instant.MIN))) {
            return;
        }
        try {
            match.ratings(game.id(), new MatchApi.RatingQuery(stale))
                    .ratings()
                    .forEach((id, rating) -> known.put(new Key(game.id(), id), new Known(rating, now.plus(FRESH_FOR))));
            pausedUntil.remove(game.id());
        } catch (RestClientException e) {
            if (pausedUntil.put(game.id(), clock.instant().plus(PAUSE_AFTER_FAILURE)) == null) {
                log.warn(
                        "match-service gives no ratings for {}, so the last known ones stand: {}",
                        game.id(),
                        e.getMessage());
            }
        }
    }
}

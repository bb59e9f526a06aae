package dev.rejoin.contracts.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.testkit.FakeMatchApi;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestGames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RatingCacheTest {
    private static final Rating OLD = new Rating(210, 0);
    private static final Rating NEW = new Rating(400, 1);

    private final ManualTime time = new ManualTime();
    private final FakeMatchApi match = new FakeMatchApi();
    private final RatingCache ratings = new RatingCache(match, time);
    private final Game game = TestGames.withBody("name: One");

    @Test
    void aRatingIsKeptForFiveSecondsAndForOneGame() {
        match.rate(game, 1, OLD);
        assertThat(ratings.of(game, 1)).isEqualTo(OLD);
        assertThat(ratings.of(TestGames.withBody("name: Other"), 1)).isEqualTo(Rating.NONE);

        match.rate(game, 1, NEW);
        time.advanceSeconds(4);
        assertThat(ratings.of(game, 1)).isEqualTo(OLD);
        time.advanceSeconds(1);
        assertThat(ratings.of(game, 1)).isEqualTo(NEW);
    }

    @Test
    void onlyTheRatingsThatHaveChangedAreAskedForAgain() {
        List<ProfileSummary> cards = List.of(card(1), card(2));
        ratings.view(game, cards);
        match.rate(game, 2, NEW);
        time.advanceSeconds(60);
        assertThat(ratings.view(game, cards)).extracting(ProfileView::rating).containsExactly(0, NEW.rating());
        assertThat(match.asked()).containsExactly(1, 2, 2);
    }

    @Test
    void theLastKnownRatingStandsThroughAnOutageAndAPause() {
        match.rate(game, 1, OLD);
        ratings.of(game, 1);
        match.rate(game, 1, NEW);
        match.setDown(true);
        time.advanceSeconds(600);
        assertThat(ratings.of(game, 1)).isEqualTo(OLD);
        assertThat(ratings.of(game, 2)).isEqualTo(Rating.NONE);

        match.setDown(false);
        time.advanceSeconds(2);
        assertThat(ratings.of(game, 1)).isEqualTo(OLD);
        time.advanceSeconds(1);
        assertThat(ratings.of(game, 1)).isEqualTo(NEW);
    }

    @Test
    void aListKeepsItsOrderAndRepeatsCrowdNobodyOutOfTheCall() {
        match.rate(game, 2, OLD);
        match.rate(game, 1, NEW);
        List<ProfileSummary> cards = new ArrayList<>(Collections.nCopies(MatchApi.MAX_RATINGS, card(2)));
        cards.add(card(1));

        assertThat(ratings.view(game, cards))
                .hasSameSizeAs(cards)
                .startsWith(card(2).view(OLD))
                .endsWith(card(1).view(NEW));
    }

    private ProfileSummary card(int id) {
        return new ProfileSummary(id, "Player " + id, Map.of(), Map.of(), time.instant());
    }
}

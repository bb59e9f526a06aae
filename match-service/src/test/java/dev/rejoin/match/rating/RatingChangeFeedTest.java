package dev.rejoin.match.rating;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.GameFixture;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RatingChangeFeedTest {
    private final GameFixture gameFixture = new GameFixture();
    private final Player first = gameFixture.signUp("First");
    private final Player second = gameFixture.signUp("Second");
    private final Player third = gameFixture.signUp("Third");
    private MatchApi.RatingState state = new MatchApi.RatingState(0, "");

    @BeforeEach
    void aFirstCallIsToldOfEveryone() {
        gameFixture.play(BOSTON, scored(first, 9000, 900), scored(second, 100, 10));
        assertThat(news().everyone()).isTrue();
    }

    @Test
    void aResultBelowTheMarksChangesItsOwnPlayersOnce() {
        gameFixture.play(BOSTON, scored(second, 200, 20), scored(third, 300, 30));
        MatchApi.RatingChanges changes = news();
        assertThat(changes.everyone()).isFalse();
        assertThat(changes.profiles()).containsExactlyInAnyOrder(second.id(), third.id());
        assertThat(news()).isEqualTo(new MatchApi.RatingChanges(changes.now(), false, List.of()));
    }

    @Test
    void aNewMarkChangesEveryone() {
        gameFixture.play(BOSTON, scored(second, 10_000, 20), scored(third, 300, 30));
        assertThat(news().everyone()).isTrue();
    }

    @Test
    void soDoesANewGameFile() {
        gameFixture.changeFile("name: Unrated");
        assertThat(news().everyone()).isTrue();
    }

    @Test
    void soDoesADatabaseThatHasGoneBack() {
        state = new MatchApi.RatingState(state.revision() + 1, state.scale());
        assertThat(news().everyone()).isTrue();
    }

    private MatchApi.RatingChanges news() {
        MatchApi.RatingChanges changes = Json.mapper()
                .treeToValue(
                        gameFixture
                                .visitor
                                .post("/internal/rating-changes", state)
                                .expect(200),
                        MatchApi.RatingChanges.class);
        state = changes.now();
        return changes;
    }
}

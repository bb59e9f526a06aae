package dev.rejoin.match.rating;

import static dev.rejoin.match.Arena.BOSTON;
import static dev.rejoin.match.Arena.made;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.Arena;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RatingChangeFeedTest {
    private final Arena arena = new Arena();
    private final Player first = arena.signUp("First");
    private final Player second = arena.signUp("Second");
    private final Player third = arena.signUp("Third");
    private MatchApi.RatingState state = new MatchApi.RatingState(0, "");

    @BeforeEach
    void aFirstCallIsToldOfEveryone() {
        arena.play(BOSTON, made(first, 9000, 900), made(second, 100, 10));
        assertThat(news().everyone()).isTrue();
    }

    @Test
    void aResultBelowTheMarksChangesItsOwnPlayersOnce() {
        arena.play(BOSTON, made(second, 200, 20), made(third, 300, 30));
        MatchApi.RatingChanges changes = news();
        assertThat(changes.everyone()).isFalse();
        assertThat(changes.profiles()).containsExactlyInAnyOrder(second.id(), third.id());
        assertThat(news()).isEqualTo(new MatchApi.RatingChanges(changes.now(), false, List.of()));
    }

    @Test
    void aNewMarkChangesEveryone() {
        arena.play(BOSTON, made(second, 10_000, 20), made(third, 300, 30));
        assertThat(news().everyone()).isTrue();
    }

    @Test
    void soDoesANewGameFile() {
        arena.changeFile("name: Unrated");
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
                        arena.visitor.post("/internal/rating-changes", state).expect(200),
                        MatchApi.RatingChanges.class);
        state = changes.now();
        return changes;
    }
}

package dev.rejoin.lobby.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable.Change;
import dev.rejoin.testkit.TestGames;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangeAnnouncerTest {
    private final Game game = TestGames.withBody("name: One");
    private final List<String> sent = new ArrayList<>();
    private boolean down;
    private final ChangeAnnouncer<String> announcer = new ChangeAnnouncer<>((unused, change) -> {
        if (down) {
            throw new IllegalStateException("down");
        }
        sent.add(change.after());
    });

    @Test
    void aChangeIsSentOnceAndEveryOtherChangeIsSentToo() {
        announcer.announce(game, new Change<>("k", null, "a", 1));
        announcer.announce(game, new Change<>("k", null, "a", 1));
        announcer.announce(TestGames.withBody("name: Two"), new Change<>("k", null, "b", 1));
        announcer.announce(game, new Change<>("k", "a", "c", 257));

        assertThat(sent).containsExactly("a", "b", "c");
    }

    @Test
    void whatTheWriterFailedToSendTheFeedStillSends() {
        down = true;
        assertThatIllegalStateException().isThrownBy(() -> announcer.announce(game, new Change<>("k", null, "a", 1)));
        down = false;
        announcer.announce(game, new Change<>("k", null, "a", 1));

        assertThat(sent).containsExactly("a");
    }

    @Test
    void aWriteThatChangedNothingDoesNotPassForTheChangeBeforeIt() {
        announcer.announce(game, new Change<>("k", "a", "a", 1));
        assertThat(sent).isEmpty();
        announcer.announce(game, new Change<>("k", null, "a", 1));

        assertThat(sent).containsExactly("a");
    }
}

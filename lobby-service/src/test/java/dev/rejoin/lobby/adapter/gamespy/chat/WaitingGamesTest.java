package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.gamespy.chat.ChatClient;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** A game waits a minute for the one reply that it knows, so that reply must come. */
class WaitingGamesTest extends ChatFixture {
    @Test
    void aListCanBeLimited() throws IOException {
        ChatClient client = user(ONE, "Tony", "#a1", "#a2", "#b");
        assertThat(numbers(client, "LISTLIMIT 1 #a*")).containsExactly("321", "322", "323");
        assertThat(numbers(client, "LISTLIMIT 9 #a*")).containsExactly("321", "322", "322", "323");
        assertThat(numbers(client, "LISTLIMIT 2 ")).containsExactly("321", "322", "322", "323");
        assertThat(numbers(client, "LISTLIMIT 99999999999 #b")).containsExactly("321", "322", "323");
    }

    @Test
    void anInvalidNickIsRefusedAsTaken() throws IOException {
        assertThat(ask(user(ONE, "Tony"), "NICK :a!b"))
                .singleElement()
                .asString()
                .startsWith("433 Tony a!b :A nick has");
    }

    @Test
    void aRateLimitStillEndsAListAndAChangeOfNick() throws IOException {
        ChatClient client = user(TWO, "Tony");
        assertThat(numbers(client, Collections.nCopies(130, "LIST").toArray(String[]::new)))
                .endsWith("323", "263")
                .filteredOn("323"::equals)
                .hasSize(130);
        assertThat(ask(client, "NICK :Bob")).singleElement().asString().startsWith("433 Tony Bob :");
    }
}

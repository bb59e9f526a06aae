package dev.rejoin.lobby.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.lobby.server.ServerRoster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuestCensusTest {
    private static final PlayerRef ANN = new PlayerRef(7, "Ann");

    @Test
    void namesakesAreSeveralPeople() {
        assertThat(GuestCensus.guests(
                        List.of(ANN), List.of(), List.of(server(2, 0, "Ann", "Ann"), server(1, 0, "Ann"))))
                .isEqualTo(2);
    }

    @Test
    void aSharedProfileExplainsOneChatUser() {
        assertThat(GuestCensus.guests(
                        List.of(ANN), List.of(new ChatUsers.User("x", 7), new ChatUsers.User("y", 7)), List.of()))
                .isOne();
    }

    @Test
    void namelessPeopleAreThoseInChatOnlyWhereTheNamedOnesAre() {
        List<ChatUsers.User> chat = List.of(new ChatUsers.User("a1_Bob", 0), new ChatUsers.User("a2_Cid", 0));
        assertThat(GuestCensus.guests(List.of(), chat, List.of(server(1, 1, "Bob"))))
                .isEqualTo(2);
        assertThat(GuestCensus.guests(List.of(), chat, List.of(server(1, 3, "Bob"))))
                .isEqualTo(4);
        assertThat(GuestCensus.guests(List.of(), chat, List.of(server(5, 0)))).isEqualTo(7);
    }

    @Test
    void everyoneWithANameOfTheirOwnCountsOnceWhereverTheyAre() {
        Random random = new Random(14);
        for (int round = 0; round < 200; round++) {
            List<PlayerRef> loggedIn = new ArrayList<>();
            List<ChatUsers.User> chat = new ArrayList<>();
            List<ServerRoster.Row> rows = new ArrayList<>();
            int people = random.nextInt(12);
            for (int id = 1; id <= people; id++) {
                int places = 1 + random.nextInt(7);
                boolean known = (places & 1) != 0;
                String name = "Name" + id;
                if (known) {
                    loggedIn.add(new PlayerRef(id, name));
                }
                if ((places & 2) != 0) {
                    chat.add(new ChatUsers.User(
                            random.nextBoolean() ? name : "a" + id + "_" + name, random.nextBoolean() ? id : 0));
                }
                if ((places & 4) != 0) {
                    rows.add(new ServerRoster.Row(
                            known && random.nextBoolean() ? id : null, name, null, random.nextBoolean()));
                }
            }
            Collections.shuffle(chat, random);
            assertThat(loggedIn.size() + GuestCensus.guests(loggedIn, chat, List.of(new ServerRoster(rows, List.of()))))
                    .as("%s %s %s", loggedIn, chat, rows)
                    .isEqualTo(people);
        }
    }

    private static ServerRoster server(int players, int spectators, String... names) {
        return new ServerRoster(
                Stream.of(names)
                        .map(name -> new ServerRoster.Row(null, name, null, false))
                        .toList(),
                List.of(),
                new ServerRoster.Headcount(players, spectators));
    }
}

package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.state.GuestCount;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ChatUsersTest extends ChatFixture {
    @Test
    void thoseOnEveryReplicaCountAsOnlineUnlessTheirLoginDoes() throws IOException {
        user(ONE, "Eric");
        user(TWO, "Chad");
        known(RIG.logIn(game, "Ann"), TWO, "Other");
        RIG.time.advanceSeconds(1);
        assertThat(GuestCount.table(RIG.bean(LiveTables.class)).get(game, GuestCount.KEY))
                .map(GuestCount::people)
                .contains(2);
    }
}

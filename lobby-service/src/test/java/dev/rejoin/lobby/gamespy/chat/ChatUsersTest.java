package dev.rejoin.lobby.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.platform.live.GuestCount;
import dev.rejoin.platform.live.LiveTables;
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

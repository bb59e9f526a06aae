package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BlockListTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void aLaterClientGetsItsBlocksAtLoginAndAnOldOneDoesNot() throws IOException {
        Skater ann = retail.online("Ann");
        assertThat(ann.gp().unread()).isEmpty();
        List<Integer> blocked = List.of(
                Member.signUp(GAME, "Bob").id(), Member.signUp(GAME, "Cy").id());
        for (int id : blocked) {
            ann.gp().send(BackslashPairs.of("addblock", "").with("profileid", id));
        }
        ann.settle();

        assertThat(retail.logIn(ann.member(), Member.PASSWORD).gp().unread())
                .containsExactly(BackslashPairs.of("blk", "2").with("list", blocked.get(0) + "," + blocked.get(1)));
        Skater old = retail.logIn(retail.connect(RetailClients.of2003(GAME)), ann.member(), Member.PASSWORD);
        old.settle();
        assertThat(old.gp().unread()).isEmpty();
    }
}

package dev.rejoin.profile.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionListTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void listsOpenSessionsOfEveryoneOrOfOneAccountInPages() throws IOException {
        Game game = RetailClients.withQuirks("");
        Member tony = Member.signUp(game, "Tony");
        Member bam = Member.signUp(game, "Bam");
        retail.create(tony, Member.PASSWORD);
        retail.logIn(tony, Member.PASSWORD);
        tony.logIn("companion");
        bam.logIn("server");
        bam.logIn("companion").logOut();
        SessionModeration sessions = Deployment.RIG.bean(SessionModeration.class);

        Page<SessionModeration.Item> first = sessions.list(game, null, new Paging(2, null));
        Page<SessionModeration.Item> second = sessions.list(game, null, new Paging(2, first.next()));

        assertThat(second.next()).isNull();
        assertThat(Stream.concat(first.items().stream(), second.items().stream()))
                .allMatch(item -> item.active() && item.address() != null)
                .extracting("profile.name", "client", "protocol")
                .containsExactlyInAnyOrder(
                        tuple("Tony", "game", "gamespy"),
                        tuple("Tony", "companion", "http"),
                        tuple("Bam", "server", "http"));
        assertThat(sessions.list(game, bam.id(), new Paging(2, null)).items())
                .extracting("client")
                .containsExactly("server");
    }
}

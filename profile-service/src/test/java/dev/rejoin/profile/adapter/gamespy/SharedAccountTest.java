package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.newEmail;
import static dev.rejoin.profile.Member.PASSWORD;
import static dev.rejoin.profile.RetailClients.later;
import static dev.rejoin.profile.RetailClients.refusal;
import static dev.rejoin.profile.RetailClients.search;
import static dev.rejoin.profile.RetailClients.withQuirks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SharedAccountTest {
    private static final Game SHARED = withQuirks("sharedAccount: true");

    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void noLoginDisplacesAnotherAndTheirNumberIsBounded() throws IOException {
        List<Skater> copies = new ArrayList<>(List.of(retail.online(SHARED, "Hero", later(SHARED))));
        Member account = copies.get(0).member();
        while (copies.size() < Deployment.SMALL_LIMIT) {
            copies.add(retail.logIn(account, PASSWORD));
        }
        assertThat(refusal(() -> retail.logIn(account, PASSWORD))).hasMessageContaining("can take no more");
        Login ported = account.logIn();
        account.logIn();
        ported.assertClosed("replaced");

        copies.remove(0).gp().close();
        await().until(() ->
                RIG.bean(GameSpyLogins.class).allOf(SHARED, account.id()).size() == copies.size());
        for (Skater copy : copies) {
            assertThat(copy.gp().profile(account.id()).get("nick")).contains("Hero");
            assertThat(search(
                                    later(SHARED),
                                    "\\others\\\\sesskey\\" + copy.gp().sessionKey() + "\\profileid\\" + account.id())
                            .text())
                    .isEqualTo("\\others\\\\odone\\");
        }
    }

    @Test
    void noCopyCanLockTheOthersOut() throws IOException {
        Skater copy = retail.online(SHARED, "Hero", later(SHARED));
        Member account = copy.member();
        copy.gp().send(BackslashPairs.of("updateui", "").with("password", "mine now"));
        assertThat(copy.gp().reply("error").text()).contains("share this account");
        copy.gp()
                .send(BackslashPairs.of("registernick", "")
                        .with("uniquenick", "mine")
                        .with("id", 3));
        assertThat(copy.gp().reply("error").text()).contains("share this account");
        copy.gp().send(BackslashPairs.of("updatepro", "").with("nick", "Renamed"));
        copy.settle();
        Login web = account.logIn("companion");
        web.http()
                .put("/v1/profiles/me/email", Map.of("password", PASSWORD, "email", newEmail()))
                .expectProblem(403, "forbidden", "share this account");
        web.http()
                .put("/v1/profiles/me/retail-password", Map.of("password", PASSWORD, "retailPassword", "other one"))
                .expectProblem(403, "forbidden", "share this account");
        Member guesser = account.through(Deployment.stranger(SHARED));
        for (int i = 0; i < 11; i++) {
            guesser.tryLogIn("companion", "guess").expect(i < 10 ? 401 : 429);
        }

        account.through(Deployment.stranger(SHARED))
                .tryLogIn("companion", PASSWORD)
                .expect(201);
        assertThat(retail.connect(SHARED).logIn("Hero", account.email(), PASSWORD))
                .isEqualTo(account.id());
        assertThat(retail.connect(SHARED).create("Another", account.email(), PASSWORD))
                .isEqualTo(account.id());
    }

    @Test
    void anAccountThatNoGameHasUsedIsItsOwners() {
        Member.signUp(SHARED, "Ann")
                .logIn()
                .http()
                .put("/v1/profiles/me/email", Map.of("password", PASSWORD, "email", newEmail()))
                .expect(204);
    }
}

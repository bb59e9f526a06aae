package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.newEmail;
import static dev.rejoin.profile.RetailClients.befriend;
import static dev.rejoin.profile.RetailClients.later;
import static dev.rejoin.profile.RetailClients.refusal;
import static dev.rejoin.profile.RetailClients.search;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Requests in the forms that retail games send them. */
class RetailRequestsTest {
    private static final GpClient.Edition NAMELESS = new GpClient.Edition(BackslashPairs.EMPTY, false);

    @RegisterExtension
    final RetailClients retail = new RetailClients();

    /** As Generals. */
    @Test
    void aClientThatNamesNoGameBelongsToTheTitleWithProductZero() throws IOException {
        Game game = RIG.add(TestGames.withBody("name: N\ngamespy: {titles: [{gamename: zero, key: k, productId: 0}]}"));
        String email = newEmail();
        String nick = "n".repeat(30);
        int id = retail.connect(NAMELESS).create(nick, email, "pw");
        assertThat(refusal(() -> retail.connect(NAMELESS).create(nick, email, "pw"))
                        .code())
                .isEqualTo(513);
        assertThat(retail.connect(RetailClients.of2003(0)).logIn(nick, email, "pw"))
                .isEqualTo(id);
        assertThat(RIG.bean(GameSpyLogins.class).of(game, id)).isPresent();
        GpClient.Edition another =
                new GpClient.Edition(BackslashPairs.of("gamename", "other").with("productid", 0), true);
        assertThat(refusal(() -> retail.connect(another).create("Ann", newEmail(), "pw")))
                .hasMessageContaining("'other'");
        // Other tests of this service send product 0, and mean no game by it.
        RIG.add(GameFileReader.parse("test.yaml", ("id: " + game.id() + "\nname: N").getBytes(UTF_8)));
    }

    /** Civilization IV's sign-up and login, and Conflict's login. */
    @Test
    void loginsMayHaveKeysThatMeanNothingHere() throws IOException {
        String email = newEmail();
        GpClient first = retail.connect(GAME);
        int id = first.create("civ4-tk", email, "pw", BackslashPairs.parse("\\namespaceid\\17\\uniquenick\\civ4-tk"));
        assertThat(first.logIn(
                        BackslashPairs.parse(
                                "\\uniquenick\\civ4-tk\\userid\\25\\profileid\\26\\firewall\\1\\port\\0\\sdkrevision\\1"),
                        "pw"))
                .isEqualTo(id);
        assertThat(retail.connect(GAME)
                        .logIn(BackslashPairs.parse("\\user\\civ4-tk@" + email + "\\uniquenick\\\\port\\-15737"), "pw"))
                .isEqualTo(id);
    }

    /** From Conflict, Battlefront on PS2, Crysis Wars and the later client code. */
    @Test
    void noCommandEndsTheConnection() throws IOException {
        Skater ann = retail.online("Ann");
        Skater bob = retail.online("Bob");
        befriend(ann, bob);
        for (String request : List.of(
                "\\inviteto\\\\products\\1038",
                "\\quiet\\0",
                "\\updatepro\\\\countrycode\\DE\\birthday\\168232912\\partnerid\\0",
                "\\delblock\\\\profileid\\" + bob.id(),
                "\\status\\1\\statstring\\EN LIGNE\\locstring\\")) {
            ann.gp().send(BackslashPairs.parse(request));
        }
        assertThat(bob.statusOf(ann.id())).isEqualTo(new BuddyStatus(1, "EN LIGNE", ""));
        ann.gp().send(BackslashPairs.parse("\\statusinfo\\\\state\\5\\hostIp\\0\\richStatus\\At lunch\\gameType\\"));
        assertThat(bob.statusOf(ann.id())).isEqualTo(new BuddyStatus(5, "At lunch", ""));
        ann.gp().send(BackslashPairs.parse("\\registercdkey\\\\cdkeyenc\\xxxx\\id\\3"));
        assertThat(ann.gp().reply("rc").integer("id")).contains(3);
        ann.gp().send(BackslashPairs.parse("\\newprofile\\\\nick\\Anna\\replace\\1\\oldnick\\Ann\\id\\4"));
        assertThat(ann.gp().reply("npr").integer("profileid")).contains(ann.id());
        ann.gp().send(BackslashPairs.of("delprofile", ""));
        assertThat(ann.nextError()).isEqualTo(3072);
        assertThat(ann.gp().profile(ann.id()).toMap())
                .containsEntry("nick", "Anna")
                .containsEntry("birthday", "168232912");
    }

    @Test
    void everySearchOfTheClientCodeHasAnAnswer() throws IOException {
        assertThat(search(later(GAME), "\\pmatch\\\\sesskey\\1\\profileid\\0\\productid\\0")
                        .text())
                .isEqualTo("\\psrdone\\");
        assertThat(search(later(GAME), "\\profilelist\\\\searchprofileid\\1\\maxresults\\9")
                        .text())
                .isEqualTo("\\profilelist\\\\hidden\\1\\pldone\\");
        assertThat(search(later(GAME), "\\valid\\\\email\\no at sign\\partnercode\\1")
                        .text())
                .isEqualTo("\\vr\\0");
    }

    @Test
    void anOperatorIsToldWhatWasRefused() throws IOException {
        List<String> told = new CopyOnWriteArrayList<>();
        RefusedRequests.topic(RIG.bean(LiveTopics.class))
                .listen(report -> report.counts()
                        .forEach(count -> told.add(
                                count.kind().gamename() + " " + count.kind().cause() + " " + count.detail())));
        Skater ann = retail.online("Ann");
        ann.gp().send(BackslashPairs.of("novelty", "my own words"));
        ann.settle();
        refusal(() -> retail.connect(RetailClients.of2003(4242)).logIn("Ann", newEmail(), "pw"));
        RIG.time.advanceSeconds(2);
        await().untilAsserted(() -> assertThat(told)
                .contains(GAME.id() + "pc unknown-command novelty", "null unknown-game product id 4242"));
    }
}

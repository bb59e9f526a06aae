package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.newEmail;
import static dev.rejoin.profile.Member.PASSWORD;
import static dev.rejoin.profile.RetailClients.befriend;
import static dev.rejoin.profile.RetailClients.later;
import static dev.rejoin.profile.RetailClients.of2003;
import static dev.rejoin.profile.RetailClients.refusal;
import static dev.rejoin.profile.RetailClients.search;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccountsTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void aClientOfEitherAgeCreatesAnAccountThatHttpTakesToo() throws IOException {
        for (GpClient.Edition edition : List.of(later(GAME), of2003(GAME))) {
            String email = newEmail();
            GpClient client = retail.connect(edition);
            int id = client.create("Ann", email, "sécret");
            assertThat(client.logIn("Ann", email, "sécret")).isEqualTo(id);
            assertThat(Deployment.stranger(GAME)
                            .post("/v1/sessions", Map.of("email", email, "password", "sécret", "client", "companion"))
                            .expect(201)
                            .at("/profile/id")
                            .asInt())
                    .isEqualTo(id);
        }
    }

    @Test
    void aLoginWorksInAnotherNamespaceThanItsSignUp() throws IOException {
        String email = newEmail();
        int id = retail.connect(GAME)
                .create(
                        "Bob",
                        email,
                        "pw",
                        BackslashPairs.of("namespaceid", "1").with("uniquenick", "TheBob"));
        assertThat(retail.connect(GAME)
                        .logIn(
                                BackslashPairs.of("user", "bob@" + email)
                                        .with("namespaceid", 28)
                                        .with("partnerid", 11),
                                "pw"))
                .isEqualTo(id);
        assertThat(retail.connect(GAME).logIn(BackslashPairs.of("uniquenick", "thebob"), "pw"))
                .isEqualTo(id);
        assertThat(refusal(() -> retail.connect(GAME)
                                .create("Bob", newEmail(), "pw", BackslashPairs.of("uniquenick", "THEBOB")))
                        .code())
                .isEqualTo(516);
    }

    @Test
    void eachMistakeHasItsNumber() throws IOException {
        Member ann = retail.online("Ann").member();
        assertThat(refusal(() -> retail.connect(GAME).logIn("Ann", newEmail(), PASSWORD))
                        .code())
                .isEqualTo(259);
        assertThat(refusal(() -> retail.connect(GAME).logIn("Eve", ann.email(), PASSWORD))
                        .code())
                .isEqualTo(258);
        assertThat(refusal(() -> retail.connect(GAME).logIn("Eve", ann.email(), "wrong"))
                        .code())
                .isEqualTo(260);
        assertThat(refusal(() -> retail.connect(GAME).logIn(BackslashPairs.of("uniquenick", "nobody"), PASSWORD))
                        .code())
                .isEqualTo(265);
        assertThat(refusal(() -> retail.connect(GAME).logIn(BackslashPairs.of("authtoken", "x"), PASSWORD))
                        .code())
                .isEqualTo(256);
        assertThat(refusal(() -> retail.connect(GAME).create("Ann", ann.email(), "wrong"))
                        .code())
                .isEqualTo(514);
        assertThat(refusal(() -> retail.connect(GAME).create("a@b", newEmail(), "pw")))
                .hasMessageContaining("512")
                .hasMessageContaining("@");
        assertThat(refusal(
                        () -> retail.connect(GpClient.Edition.later("unknown")).create("Ann", newEmail(), "pw")))
                .hasMessageContaining("'unknown'")
                .hasMessageContaining("rejoin.gamespy.default-game");
    }

    @Test
    void theFirstNickIsTheProfileFromHttpAndLaterOnesAreNew() throws IOException {
        Member ann = Member.signUp(GAME, "Ann");
        assertThat(retail.connect(GAME).create("Annie", ann.email(), PASSWORD)).isEqualTo(ann.id());
        int second = retail.connect(GAME).create("Alt", ann.email(), PASSWORD);
        GpClient client = retail.connect(GAME);
        assertThat(client.logIn("Alt", ann.email(), PASSWORD)).isEqualTo(second).isNotEqualTo(ann.id());
        assertThat(retail.connect(GAME).logIn("Annie", ann.email(), PASSWORD)).isEqualTo(ann.id());
        for (int i = 3; i <= 16; i++) {
            client.send(
                    BackslashPairs.of("newprofile", "").with("nick", "n" + i).with("id", i));
            assertThat(client.reply("npr").integer("id")).contains(i);
        }
        client.send(BackslashPairs.of("newprofile", "").with("nick", "more").with("id", 17));
        assertThat(refusal(() -> client.reply("npr"))).hasMessageContaining("16 nicks");
    }

    @Test
    void aClanTagDoesNotMakeANewPlayer() throws IOException {
        Skater ann = retail.online("Ann");
        ann.member()
                .logIn("companion")
                .http()
                .patch("/v1/profiles/me", Map.of("name", "[X]Ann"))
                .expect(200);
        retail.create(ann.member(), PASSWORD);
        assertThat(retail.logIn(ann.member(), PASSWORD).gp().profile(ann.id()).get("nick"))
                .contains("[X]Ann");
    }

    @Test
    void withAFixedNickTheEmailAloneFindsTheProfile() throws IOException {
        Game game = RIG.add(TestGames.withBody(TestGames.shippedFile("thug1").replace("id: thug1", "")));
        Member tony = Member.signUp(game, "Tony");
        retail.connect(GpClient.Edition.later("thps5pc")).create("Hawk", tony.email(), PASSWORD);
        GpClient.Edition ps2 = RetailClients.of2003(10160);
        assertThat(refusal(() -> retail.connect(ps2).create("proskater", tony.email(), PASSWORD))
                        .code())
                .isEqualTo(0x201);
        assertThat(retail.connect(ps2).logIn("proskater", tony.email(), PASSWORD))
                .isEqualTo(tony.id());
    }

    @Test
    void othersSeeOnlyThePublicPartOfAProfile() throws IOException {
        Skater ann = retail.online("Ann");
        ann.gp()
                .send(
                        BackslashPairs.parse(
                                "\\updatepro\\\\nick\\Anna\\firstname\\id\\zipcode\\12345\\countrycode\\SE\\publicmask\\36\\other\\x"));
        ann.gp().send(BackslashPairs.parse("\\registernick\\\\uniquenick\\anna\\id\\5"));
        assertThat(ann.gp().reply("rn").integer("id")).contains(5);
        assertThat(ann.gp().profile(ann.id()).toMap())
                .containsEntry("zipcode", "12345")
                .containsEntry("email", ann.member().email());
        Skater bob = retail.online("Bob");
        assertThat(bob.gp().profile(ann.id()).text())
                .isEqualTo("\\pi\\\\profileid\\" + ann.id()
                        + "\\nick\\Anna\\uniquenick\\anna\\countrycode\\SE\\firstname\\id \\sig\\" + "0".repeat(32)
                        + "\\id\\2");
        assertThat(bob.member()
                        .home()
                        .get("/v1/profiles/" + ann.id())
                        .expect(200)
                        .get("name")
                        .asString())
                .isEqualTo("Anna");
        assertThat(refusal(() -> bob.gp().profile(0)).code()).isEqualTo(2561);
        bob.gp().send(BackslashPairs.parse("\\registernick\\\\uniquenick\\ANNA\\id\\5"));
        assertThat(bob.nextError()).isEqualTo(4097);
        bob.gp()
                .send(BackslashPairs.of("updateui", "")
                        .with("email", ann.member().email()));
        assertThat(bob.nextError()).isEqualTo(768);
    }

    @Test
    void theSearchPortServesAnAccountsOwner() throws IOException {
        String email = newEmail();
        String who = "\\email\\" + email + "\\nick\\Cy\\pass\\pw";
        assertThat(search(later(GAME), "\\valid\\" + who).text()).isEqualTo("\\vr\\0");
        assertThat(search(later(GAME), "\\check\\" + who).integer("cur")).contains(3585);
        int id = search(of2003(GAME), "\\newuser\\" + who).integer("pid").orElseThrow();
        assertThat(search(later(GAME), "\\newuser\\" + who).text()).isEqualTo("\\nur\\513\\pid\\" + id);
        assertThat(search(later(GAME), "\\valid\\" + who).text()).isEqualTo("\\vr\\1");
        assertThat(search(later(GAME), "\\nicks\\" + who).text()).isEqualTo("\\nr\\0\\nick\\Cy\\uniquenick\\\\ndone\\");
        assertThat(search(later(GAME), "\\check\\" + who).text()).isEqualTo("\\cur\\0\\pid\\" + id);
        assertThat(search(later(GAME), "\\check\\\\nick\\Di" + who).integer("cur"))
                .contains(3586);
        assertThat(search(later(GAME), "\\check\\\\pass\\no" + who).integer("cur"))
                .contains(3587);
        assertThat(search(later(GAME), "\\nicks\\\\pass\\no" + who).text())
                .startsWith("\\error\\")
                .doesNotContain("Cy", "fatal");
        assertThat(search(later(GAME), "\\uniquesearch\\\\preferrednick\\Cy").all("nick"))
                .containsExactly("Cy1", "Cy2", "Cy3", "Cy4", "Cy5");
    }

    @Test
    void aSearchFindsPlayersAndGivesNoEmail() throws IOException {
        Skater zoe = retail.online("Zoe\\email");
        Skater bob = retail.online("Bob");
        befriend(zoe, bob);
        String found = "\\" + zoe.id() + "\\nick\\Zoe/email\\uniquenick\\";
        String asBob = "\\sesskey\\" + bob.gp().sessionKey() + "\\profileid\\" + bob.id();
        GpClient.Edition nameless = new GpClient.Edition(BackslashPairs.EMPTY, false);
        assertThat(search(later(GAME), "\\search\\\\nick\\zoe").text())
                .isEqualTo("\\bsr" + found + "\\bsrdone\\\\more\\0");
        assertThat(search(
                                nameless,
                                "\\search\\" + asBob + "\\email\\"
                                        + zoe.member().email())
                        .text())
                .isEqualTo("\\bsr" + found + "\\bsrdone\\\\more\\0");
        assertThat(search(nameless, "\\others\\" + asBob).text()).isEqualTo("\\others\\\\o" + found + "\\odone\\");
        assertThat(search(nameless, "\\otherslist\\" + asBob + "\\opids\\0|" + zoe.id())
                        .all("o"))
                .containsExactly("" + zoe.id());
        assertThat(search(later(GAME), "\\search\\\\email\\" + zoe.member().email())
                        .text())
                .contains("logged in");
        assertThat(search(later(GAME), "\\others\\\\sesskey\\0\\profileid\\" + bob.id())
                        .text())
                .contains("logged in");
    }
}

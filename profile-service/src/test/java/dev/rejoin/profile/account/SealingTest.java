package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Member.PASSWORD;
import static dev.rejoin.profile.RetailClients.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.gamespy.LocalGameSpyLogins;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestSettings;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.context.ConfigurableApplicationContext;

class SealingTest {
    private static final String ROUTE = "/v1/profiles/me/retail-password";

    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void aPasswordIsSealedOnlyOnceAGameHasSentIt() throws IOException {
        Member ann = Member.signUp(GAME, "Ann");
        ann.logIn();
        assertThat(refusal(() -> retail.connect(GAME).create("Ann", ann.email(), "wrong"))
                        .code())
                .isEqualTo(514);
        assertMustCreate(ann, PASSWORD);
        assertThat(column(ann, "sealed_password")).isNull();
        retail.create(ann, PASSWORD);
        assertThat(column(ann, "sealed_password")).isNotNull().doesNotContain(PASSWORD);
        retail.logIn(ann, PASSWORD);
    }

    @Test
    void aChangeDropsTheCopyAndTheLoginAndAnAdminsResetWorksInTheGame() throws IOException {
        Skater ann = retail.online("Ann");
        Http companion = ann.member().logIn("companion").http();
        companion
                .put("/v1/profiles/me/password", Map.of("current", PASSWORD, "new", "the second"))
                .expect(204);
        ann.assertEnded(0, "logout");
        assertThat(column(ann.member(), "sealed_password")).isNull();
        companion
                .put(ROUTE, Map.of("password", "the second", "retailPassword", "for the game"))
                .expect(204);
        retail.create(ann.member(), "for the game");
        companion
                .put("/v1/profiles/me/password", Map.of("current", "the second", "new", "not the retail one"))
                .expect(204);
        retail.logIn(ann.member(), "for the game");
        RIG.admin()
                .post("/actuator/profiles/" + GAME.id() + "/" + ann.id(), Map.of("password", "the third"))
                .expect(200);
        assertThat(column(ann.member(), "retail_hash")).isNull();
        retail.logIn(ann.member(), "the third");
    }

    @Test
    void onlyTheOwnerSeesWhetherARetailPasswordIsSet() {
        Member ann = Member.signUp(GAME, "Ann");
        Http own = ann.logIn().http();
        assertThat(own.get("/v1/profiles/me").body()).contains("\"hasRetailPassword\":false");
        own.put(ROUTE, Map.of("password", PASSWORD, "retailPassword", "for the game"))
                .expect(204);
        assertThat(own.get("/v1/profiles/me").body()).contains("\"hasRetailPassword\":true");
        assertThat(ann.tryLogIn("server", PASSWORD).body()).contains("\"hasRetailPassword\":true");
        assertThat(own.get("/v1/profiles/" + ann.id()).body()).doesNotContain("hasRetailPassword");
    }

    @Test
    void aGameChangesThePassword() throws IOException {
        Skater ann = retail.online("Ann");
        ann.gp().send(BackslashPairs.of("updateui", "").with("passwordenc", GpPasswords.scramble("the second")));
        ann.settle();
        GameSpyLogins logins = RIG.bean(GameSpyLogins.class);
        assertThat(logins.isRight(
                        logins.of(GAME, ann.id()).orElseThrow(),
                        "c",
                        LocalGameSpyLogins.answer("the second", "c"),
                        InetAddress.getLoopbackAddress()))
                .isTrue();
        ann.member().tryLogIn("companion", "the second").expect(201);
        retail.logIn(ann.member(), "the second");
    }

    @Test
    void eachProtocolTakesOnlyItsOwnPassword() throws IOException {
        Skater before = retail.online("Ann");
        Member ann = before.member();
        Login companion = ann.logIn("companion");
        companion
                .http()
                .put(ROUTE, Map.of("password", "wrong", "retailPassword", "for the game"))
                .expectProblem(401, "bad-credentials");
        companion
                .http()
                .put(ROUTE, Map.of("password", PASSWORD, "retailPassword", PASSWORD))
                .expectProblem(400, "invalid", "differ");
        companion
                .http()
                .put(ROUTE, Map.of("password", PASSWORD, "retailPassword", "back\\slash"))
                .expectProblem(400, "invalid", "backslash");
        companion
                .http()
                .put(ROUTE, Map.of("password", PASSWORD, "retailPassword", "for the game"))
                .expect(204);
        before.assertEnded(0, "logout");
        assertThat(column(ann, "sealed_password")).isNull();
        assertThat(refusal(() -> retail.connect(GAME).create("Ann", ann.email(), PASSWORD))
                        .code())
                .isEqualTo(514);
        retail.create(ann, "for the game");
        assertThat(refusal(() -> retail.logIn(ann, PASSWORD)).code()).isEqualTo(260);
        Skater during = retail.logIn(ann, "for the game");
        during.gp().send(BackslashPairs.of("updateui", "").with("password", "stolen"));
        assertThat(during.nextError()).isEqualTo(768);
        ann.tryLogIn("game", "for the game").expectProblem(401, "bad-credentials");
        companion
                .http()
                .put("/v1/profiles/me/password", Map.of("current", PASSWORD, "new", "for the game"))
                .expectProblem(400, "invalid", "differ");

        companion
                .http()
                .send("DELETE", ROUTE, Map.of("password", "for the game"))
                .expectProblem(401, "bad-credentials");
        companion.http().send("DELETE", ROUTE, Map.of("password", PASSWORD)).expect(204);
        during.assertEnded(0, "logout");
        assertMustCreate(ann, "for the game");
        retail.create(ann, PASSWORD);
        retail.logIn(ann, PASSWORD);
    }

    @Test
    void wrongLoginsAreThrottled() throws IOException {
        Member ann = retail.online("Ann").member();
        for (int i = 0; i < 10; i++) {
            assertThat(refusal(() -> retail.logIn(ann, "wrong")).code()).isEqualTo(260);
        }
        assertThat(refusal(() -> retail.logIn(ann, PASSWORD))).hasMessageContaining("wrong-passwords-per-account");
        assertThat(refusal(() -> retail.connect(GAME).create("Ann", ann.email(), PASSWORD)))
                .hasMessageContaining("wrong-passwords-per-account");
    }

    @Test
    void anOlderKeyIsEmptiedByItselfAndALostOneMeansCreatingAgain() throws IOException {
        Game game = RIG.add(TestGames.likeThug2());
        Member idle = sealedUnder(Deployment.OLD_KEY, game);
        Member playing = sealedUnder(Deployment.OLD_KEY, game);
        Member unlucky = sealedUnder("a-key-that-the-operator-has-since-lost", game);
        retail.logIn(playing, PASSWORD);
        assertThat(opened(Deployment.NEW_KEY, idle)).isEmpty();
        assertThat(gauge(game, "older")).isNaN();
        RIG.time.advanceSeconds(60);
        assertThat(opened(Deployment.NEW_KEY, idle)).contains(PASSWORD);
        assertThat(opened(Deployment.OLD_KEY, idle)).isEmpty();
        assertThat(List.of(gauge(game, "newest"), gauge(game, "older"), gauge(game, "missing")))
                .containsExactly(2.0, 0.0, 1.0);
        retail.logIn(idle, PASSWORD);
        assertMustCreate(unlucky, PASSWORD);
        retail.create(unlucky, PASSWORD);
        retail.logIn(unlucky, PASSWORD);
    }

    @Test
    void aSealFitsOneAccountAndAShortKeyIsRefused() {
        SealingKeys keys = keys(Deployment.NEW_KEY + "\n# From a backup\n" + Deployment.OLD_KEY);
        String sealed = keys.seal("pw", "hash");
        assertThat(keys.seal("pw", "hash")).isNotEqualTo(sealed);
        assertThat(keys.open(sealed, "hash")).contains("pw");
        assertThat(keys.open(sealed, "another")).isEmpty();
        assertThat(keys.open(sealed.substring(0, 12), "hash")).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> keys("tiny"))
                .withMessageContaining(SealingKeys.SETTING)
                .withMessageNotContaining("tiny");
    }

    @Test
    void withoutAKeyOnlyGameSpyLoginsAreOff() throws IOException {
        Member ann = retail.online("Ann").member();
        try (ConfigurableApplicationContext keyless = RIG.startReplica(Map.of(SealingKeys.SETTING, ""))) {
            SocketListeners listeners = keyless.getBean(SocketListeners.class);
            assertThat(refusal(() -> retail.connect(listeners, RetailClients.later(GAME))
                            .create("Bob", Deployment.newEmail(), "pw")))
                    .hasMessageContaining(SealingKeys.SETTING);
            assertThat(refusal(() -> retail.logIn(retail.connect(listeners, RetailClients.later(GAME)), ann, PASSWORD)))
                    .hasMessageContaining(SealingKeys.SETTING);
            ann.through(ServiceRig.via(keyless, ann.home())).logIn().assertOpen();
        }
    }

    private void assertMustCreate(Member member, String password) {
        assertThat(refusal(() -> retail.logIn(member, password)))
                .hasMessageContaining("260")
                .hasMessageContaining("Choose Create");
    }

    private static Member sealedUnder(String key, Game game) {
        Member member = Member.signUp(game, "Ann");
        Deployment.query(
                game,
                "UPDATE profile.account SET sealed_password = ? WHERE email = ? RETURNING id",
                keys(key).seal(PASSWORD, column(member, "password_hash")),
                member.email());
        return member;
    }

    private static Optional<String> opened(String key, Member member) {
        return keys(key).open(column(member, "sealed_password"), column(member, "password_hash"));
    }

    private static double gauge(Game game, String key) {
        return RIG.bean(MeterRegistry.class)
                .get("rejoin.passwords.sealed")
                .tags("game", game.id(), "key", key)
                .gauge()
                .value();
    }

    private static SealingKeys keys(String setting) {
        return new SealingKeys(TestSettings.bind(SealingProperties.class, Map.of(SealingKeys.SETTING, setting)));
    }

    private static String column(Member member, String column) {
        return Deployment.query(
                        member.game(), "SELECT " + column + " FROM profile.account WHERE email = ?", member.email())
                .get(0);
    }
}

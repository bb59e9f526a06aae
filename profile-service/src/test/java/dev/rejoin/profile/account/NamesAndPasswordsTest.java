package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.testkit.Http;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class NamesAndPasswordsTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    private final Http visitor = Deployment.stranger(GAME);

    @Test
    void onlyAGameMayChooseAShortPasswordWhichThenWorksEverywhere() throws IOException {
        visitor.post("/v1/profiles", Map.of("name", "Ann", "password", "🛹234567"))
                .expectProblem(400, "invalid", "8 characters or more");
        String email = Deployment.newEmail();
        Member ann = new Member(GAME, retail.connect(GAME).create("Ann", email, "1"), "Ann", email, visitor);
        Http own = Login.of(ann, ann.tryLogIn("companion", "1").expect(201)).http();
        own.put("/v1/profiles/me/retail-password", Map.of("password", "1", "retailPassword", "1234567"))
                .expectProblem(400, "invalid", "8 characters or more");
        own.put("/v1/profiles/me/password", Map.of("current", "1", "new", "1234567"))
                .expectProblem(400, "invalid", "8 characters or more");
        own.put("/v1/profiles/me/password", Map.of("current", "1", "new", "12345678"))
                .expect(204);
    }

    @Test
    void namesAndClansAreVisibleAndTrimmed() {
        visitor.post("/v1/profiles", Map.of("name", "\u3164", "password", Member.PASSWORD))
                .expectProblem(400, "invalid", "'name'");
        assertThat(RetailClients.refusal(() -> retail.connect(GAME).create("\u00a0\u00ad", Deployment.newEmail(), "1")))
                .hasMessageContaining("can be seen");
        Http own = Member.signUp(GAME, "Ann").logIn().http();
        own.patch("/v1/profiles/me", Map.of("name", "\u202ennA")).expectProblem(400, "invalid", "U+202E");
        own.patch("/v1/profiles/me", Map.of("data", Map.of("clan", "\u200b")))
                .expectProblem(400, "invalid", "'data.clan'");
        JsonNode saved = own.patch("/v1/profiles/me", Map.of("name", " Annie\u3000", "data", Map.of("clan", " RAD ")))
                .expect(200);
        assertThat(saved.get("name").asString()).isEqualTo("Annie");
        assertThat(saved.at("/data/clan").asString()).isEqualTo("RAD");
    }
}

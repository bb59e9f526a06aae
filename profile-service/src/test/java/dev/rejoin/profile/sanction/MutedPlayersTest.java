package dev.rejoin.profile.sanction;

import static dev.rejoin.profile.Deployment.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpClient;
import dev.rejoin.wire.gamespy.gp.GpException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class MutedPlayersTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    private final Game game = RIG.add(TestGames.likeThug2());

    @Test
    void friendsSeeTheStatusButNoWords() {
        Login tony = Member.signUp(game, "Tony").logIn();
        Login bam = Member.signUp(game, "Bam").logIn();
        Deployment.befriend(tony, bam);
        tony.http()
                .put("/v1/presence", Map.of("status", "away", "text", "rude"))
                .expect(204);
        mute(tony);
        await().untilAsserted(() -> {
            RIG.time.advanceSeconds(1);
            assertThat(bam.friends().get(0).toString()).contains("away").doesNotContain("rude");
        });
        tony.http()
                .put("/v1/presence", Map.of("status", "playing", "text", "ruder"))
                .expect(204);
        assertThat(bam.friends().get(0).toString()).contains("playing").doesNotContain("rude");
    }

    @Test
    void aProfileTakesNoNewWords() {
        Login tony = Member.signUp(game, "Tony").logIn();
        tony.http().patch("/v1/profiles/me", "{\"data\": {\"clan\": \"RAD\"}}").expect(200);
        mute(tony);
        for (Map<String, Object> edit : List.<Map<String, Object>>of(
                Map.of("name", "rude"),
                Map.of("data", Map.of("clan", "rude")),
                Map.of("data", Map.of("motto", "rude")),
                Map.of("data", Map.of("so rude", "1")))) {
            tony.http().patch("/v1/profiles/me", edit).expectProblem(403, "muted", "Language");
        }
        JsonNode kept = tony.http()
                .patch(
                        "/v1/profiles/me",
                        Map.of("name", "Tony", "data", Map.of("clan", "RAD", "colour", "#ff0000", "deck", "7")))
                .expect(200);
        assertThat(kept.get("data")).hasSize(3);
        tony.http().patch("/v1/profiles/me", "{\"data\": {\"clan\": null}}").expect(200);
    }

    @Test
    void aGameSpyGameHasNoOtherWay() throws IOException {
        Skater tony = retail.online(game, "Tony", RetailClients.later(game));
        Skater bam = retail.online(game, "Bam", RetailClients.later(game));
        RetailClients.befriend(tony, bam);
        mute(tony.member().logIn("companion"));

        tony.gp().setStatus(new BuddyStatus(BuddyStatus.AWAY, "rude", "ruder"));
        assertThat(bam.statusOf(tony.id())).isEqualTo(new BuddyStatus(BuddyStatus.AWAY, "", ""));
        for (BackslashPairs request : List.of(
                BackslashPairs.of("updatepro", "").with("nick", "rude"),
                BackslashPairs.of("updatepro", "").with("firstname", "rude"),
                BackslashPairs.of("updatepro", "").with("uniquenick", "rude"),
                BackslashPairs.of("newprofile", "").with("nick", "rude"))) {
            tony.gp().send(request);
            assertThat(tony.gp().reply("error").text()).contains("Language");
        }
        GpClient again = retail.connect(game);
        assertThatThrownBy(() -> again.create(
                        "Tony", tony.member().email(), Member.PASSWORD, BackslashPairs.of("uniquenick", "rude")))
                .isInstanceOf(GpException.class);
        assertThat(bam.gp().profile(tony.id()).text()).doesNotContain("rude");
    }

    private void mute(Login login) {
        RIG.admin()
                .post("/actuator/mutes/" + game.id(), Map.of("profile", login.id(), "reason", "Language"))
                .expect(200);
        await().until(() -> RIG.bean(Sanctions.class)
                .muteOf(game, login.player().session().accountId())
                .isPresent());
    }
}

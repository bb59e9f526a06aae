package dev.rejoin.profile.role;

import static dev.rejoin.profile.Deployment.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.role.Role;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.testkit.Http;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where every copy of a game logs in to one account, an admin plays under it too. */
class SharedAccountModerationTest {
    private static final String MODERATION = "/v1/moderation";

    @RegisterExtension
    final RetailClients retail = new RetailClients();

    private final Game game = RetailClients.withQuirks("sharedAccount: true");

    @Test
    void aModeratorReachesNeitherTheAccountNorAnAdminsLoginToIt() throws IOException {
        int everyone = retail.online(game, "Hero", RetailClients.later(game)).id();
        Http moderator = holder(Role.MODERATOR, Deployment.newAddress());
        Map<String, Object> order = Map.of("profile", everyone, "reason", "Spam");
        Stream.of(
                        moderator.post(MODERATION + "/bans", order),
                        moderator.post(MODERATION + "/mutes", order),
                        moderator.delete(MODERATION + "/sessions?profile=" + everyone))
                .forEach(reply -> reply.expectProblem(403, "forbidden", "share this account"));

        Http admin = holder(Role.ADMIN, "127.0.0.1");
        String session = moderator
                .get(MODERATION + "/sessions?profile=" + everyone)
                .items()
                .get(0)
                .get("id")
                .asString();
        moderator.delete(MODERATION + "/sessions/" + session).expectProblem(403, "forbidden", "an admin");
        assertThat(admin.delete(MODERATION + "/sessions?profile=" + everyone)
                        .expect(200)
                        .get("sessions")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aModeratorLiftsNoSanctionOfTheAccountButOneOfAnErasedPlayer() throws IOException {
        int everyone = retail.online(game, "Hero", RetailClients.later(game)).id();
        int erased = Member.signUp(game, "Troll").id();
        Http moderator = holder(Role.MODERATOR, Deployment.newAddress());
        Http admin = holder(Role.ADMIN, Deployment.newAddress());
        moderator
                .post(MODERATION + "/bans", Map.of("profile", erased, "reason", "Spam"))
                .expect(200);
        RIG.admin().delete("/actuator/profiles/" + game.id() + "/" + erased).expect(204);

        for (String list : List.of(MODERATION + "/bans", MODERATION + "/mutes")) {
            admin.post(list, Map.of("profile", everyone, "reason", "Spam")).expect(200);
            moderator.delete(list + "?profile=" + everyone).expectProblem(403, "forbidden", "share this account");
            admin.delete(list + "?profile=" + everyone).expect(204);
        }
        moderator.delete(MODERATION + "/bans?profile=" + erased).expect(204);
    }

    /** Calls as the gateway does once it has checked the role. */
    private Http holder(Role role, String address) {
        Member member = Member.signUp(game, "Holder");
        RIG.admin()
                .post("/actuator/roles/" + game.id(), Map.of("profile", member.id(), "role", role.word()))
                .expect(200);
        Http page = member.through(member.home().with(InternalHeaders.ADDRESS, address))
                .logIn("companion")
                .http();
        page.post("/internal/roles/check", Map.of()).expect(200);
        return page.with(InternalHeaders.ROLE, role.name());
    }
}

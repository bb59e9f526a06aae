package dev.rejoin.profile.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import org.junit.jupiter.api.Test;

class OwnRoleTest {
    @Test
    void theProfileOfAPlayerWithoutARoleNeedsNoQueryForItsStatus() {
        Game game = RetailClients.withQuirks("");
        Login tony = Member.signUp(game, "Tony").logIn();
        // That query would now fail.
        Deployment.execute(game, "ALTER TABLE profile.role RENAME profile_id TO hidden");

        assertThat(tony.http().get("/v1/profiles/me").expect(200).get("role").isNull())
                .isTrue();
    }
}

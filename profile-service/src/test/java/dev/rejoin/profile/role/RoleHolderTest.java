package dev.rejoin.profile.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.role.Role;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RoleHolderTest {
    @Test
    void theOperatorIsShownAProblemAsItsCode() {
        RoleService.Holder holder = new RoleService.Holder(
                new PlayerRef(1, "Tony"), 1, Role.ADMIN, Instant.EPOCH, RoleProblem.PASSWORD_EXPOSED);

        assertThat(Json.text(holder)).contains("\"problem\":\"password-exposed\"");
    }
}

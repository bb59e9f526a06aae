package dev.rejoin.profile.role;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.rejoin.contracts.role.RoleStatus;
import java.util.Locale;

/** Why a role that is held cannot be used. */
public enum RoleProblem {
    BANNED("Your role cannot be used while your account is banned."),
    MUTED("Your role cannot be used while your account is muted."),
    PASSWORD_EXPOSED(
            "Your role is suspended, as a GameSpy game has sent your password unprotected. Change your password, set a retail password for the game, and ask the operator to grant the role again."),
    PASSWORD_UNCONFIRMED(
            "Your role is suspended, as your password was reset, or replaced after a GameSpy game had sent it. Ask the operator to grant the role again."),
    OLD_SESSION("This session was not opened with your present password. Log in again to use your role.");

    private final String detail;

    RoleProblem(String detail) {
        this.detail = detail;
    }

    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    RoleStatus.Problem explained() {
        return new RoleStatus.Problem(code(), detail);
    }
}

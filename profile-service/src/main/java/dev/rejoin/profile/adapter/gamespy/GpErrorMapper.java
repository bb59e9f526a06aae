package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.profile.account.WrongField;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.util.Map;

/** Chooses the number under which a client is told of a refusal. */
final class GpErrorMapper {
    private static final Map<GpError, Map<WrongField, GpError>> BY_FIELD = Map.of(
            GpError.LOGIN,
                    Map.of(
                            WrongField.EMAIL,
                            GpError.LOGIN_EMAIL,
                            WrongField.NICK,
                            GpError.LOGIN_NICK,
                            WrongField.UNIQUE_NICK,
                            GpError.LOGIN_UNIQUE_NICK,
                            WrongField.PASSWORD,
                            GpError.LOGIN_PASSWORD),
            GpError.NEW_USER,
                    Map.of(
                            WrongField.UNIQUE_NICK,
                            GpError.NEW_USER_UNIQUE_NICK_TAKEN,
                            WrongField.PASSWORD,
                            GpError.NEW_USER_PASSWORD),
            GpError.CHECK,
                    Map.of(
                            WrongField.EMAIL,
                            GpError.CHECK_EMAIL,
                            WrongField.NICK,
                            GpError.CHECK_NICK,
                            WrongField.PASSWORD,
                            GpError.CHECK_PASSWORD),
            GpError.NEW_PROFILE, Map.of(WrongField.NICK, GpError.NEW_PROFILE_NICK),
            GpError.UPDATE_PROFILE, Map.of(WrongField.NICK, GpError.UPDATE_PROFILE_NICK),
            GpError.REGISTER_NICK, Map.of(WrongField.UNIQUE_NICK, GpError.REGISTER_NICK_TAKEN));
    private static final Map<GpError, Map<ErrorCode, GpError>> BY_CODE = Map.of(
            GpError.ADD_BUDDY, Map.of(ErrorCode.NOT_FOUND, GpError.NO_SUCH_BUDDY),
            GpError.GET_PROFILE, Map.of(ErrorCode.NOT_FOUND, GpError.NO_SUCH_PROFILE),
            GpError.MESSAGE,
                    Map.of(ErrorCode.NOT_FOUND, GpError.NOT_A_BUDDY, ErrorCode.FORBIDDEN, GpError.NOT_A_BUDDY));

    private GpErrorMapper() {}

    /** @param general the command's own error, for a cause that has no number */
    static GpError of(GpError general, Refusal refusal) {
        return WrongField.in(refusal)
                .map(BY_FIELD.getOrDefault(general, Map.of())::get)
                .orElseGet(() -> BY_CODE.getOrDefault(general, Map.of()).getOrDefault(refusal.code(), general));
    }
}

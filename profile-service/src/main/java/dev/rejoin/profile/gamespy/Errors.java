package dev.rejoin.profile.gamespy;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.profile.account.Mistake;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.util.Map;

/** Chooses the number under which a client is told of a refusal. */
final class Errors {
    private static final Map<GpError, Map<Mistake, GpError>> BY_MISTAKE = Map.of(
            GpError.LOGIN,
                    Map.of(
                            Mistake.EMAIL,
                            GpError.LOGIN_EMAIL,
                            Mistake.NICK,
                            GpError.LOGIN_NICK,
                            Mistake.UNIQUE_NICK,
                            GpError.LOGIN_UNIQUE_NICK,
                            Mistake.PASSWORD,
                            GpError.LOGIN_PASSWORD),
            GpError.NEW_USER,
                    Map.of(
                            Mistake.UNIQUE_NICK,
                            GpError.NEW_USER_UNIQUE_NICK_TAKEN,
                            Mistake.PASSWORD,
                            GpError.NEW_USER_PASSWORD),
            GpError.CHECK,
                    Map.of(
                            Mistake.EMAIL,
                            GpError.CHECK_EMAIL,
                            Mistake.NICK,
                            GpError.CHECK_NICK,
                            Mistake.PASSWORD,
                            GpError.CHECK_PASSWORD),
            GpError.NEW_PROFILE, Map.of(Mistake.NICK, GpError.NEW_PROFILE_NICK),
            GpError.UPDATE_PROFILE, Map.of(Mistake.NICK, GpError.UPDATE_PROFILE_NICK),
            GpError.REGISTER_NICK, Map.of(Mistake.UNIQUE_NICK, GpError.REGISTER_NICK_TAKEN));
    private static final Map<GpError, Map<Code, GpError>> BY_CODE = Map.of(
            GpError.ADD_BUDDY, Map.of(Code.NOT_FOUND, GpError.NO_SUCH_BUDDY),
            GpError.GET_PROFILE, Map.of(Code.NOT_FOUND, GpError.NO_SUCH_PROFILE),
            GpError.MESSAGE, Map.of(Code.NOT_FOUND, GpError.NOT_A_BUDDY, Code.FORBIDDEN, GpError.NOT_A_BUDDY));

    private Errors() {}

    /** @param general the command's own error, for a cause that has no number */
    static GpError of(GpError general, Refusal refusal) {
        return Mistake.in(refusal)
                .map(BY_MISTAKE.getOrDefault(general, Map.of())::get)
                .orElseGet(() -> BY_CODE.getOrDefault(general, Map.of()).getOrDefault(refusal.code(), general));
    }
}

package dev.rejoin.profile.account;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import java.util.Optional;

/** Which part of a request was wrong, as a GameSpy client has a number for each. */
public enum Mistake {
    EMAIL,
    NICK,
    UNIQUE_NICK,
    PASSWORD;

    private static final String MEMBER = "mistake";

    Refusal refusal(Code code, String detail) {
        return new Refusal(code, detail).with(MEMBER, this);
    }

    public static Optional<Mistake> in(Refusal refusal) {
        if (refusal.problem().get(MEMBER) instanceof Mistake mistake) {
            return Optional.of(mistake);
        }
        return refusal.code() == Code.BAD_CREDENTIALS ? Optional.of(PASSWORD) : Optional.empty();
    }
}

package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import java.util.Optional;

/** Which part of a request was wrong, as a GameSpy client has a number for each. */
public enum WrongField {
    EMAIL,
    NICK,
    UNIQUE_NICK,
    PASSWORD;

    private static final String MEMBER = "mistake";

    Refusal refusal(ErrorCode code, String detail) {
        return new Refusal(code, detail).with(MEMBER, this);
    }

    public static Optional<WrongField> in(Refusal refusal) {
        if (refusal.problem().get(MEMBER) instanceof WrongField wrongField) {
            return Optional.of(wrongField);
        }
        return refusal.code() == ErrorCode.BAD_CREDENTIALS ? Optional.of(PASSWORD) : Optional.empty();
    }
}

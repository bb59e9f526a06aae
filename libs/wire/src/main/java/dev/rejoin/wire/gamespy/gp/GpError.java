package dev.rejoin.wire.gamespy.gp;

import dev.rejoin.wire.gamespy.BackslashPairs;

/** The numbers by which a client knows what went wrong. Each command has a general one, and some have particular ones. */
public enum GpError {
    GENERAL(0),
    PARSE(1),
    NOT_LOGGED_IN(2),
    LOGGED_IN_ELSEWHERE(6),
    LOGIN(256),
    LOGIN_NICK(258),
    LOGIN_EMAIL(259),
    LOGIN_PASSWORD(260),
    LOGIN_UNIQUE_NICK(265),
    NEW_USER(512),
    NEW_USER_NICK_EXISTS(513),
    NEW_USER_PASSWORD(514),
    NEW_USER_UNIQUE_NICK_TAKEN(516),
    UPDATE_ACCOUNT(768),
    NEW_PROFILE(1024),
    NEW_PROFILE_NICK(1025),
    UPDATE_PROFILE(1280),
    UPDATE_PROFILE_NICK(1281),
    ADD_BUDDY(1536),
    NO_SUCH_BUDDY(1538),
    AUTHORISE(1792),
    STATUS(2048),
    MESSAGE(2304),
    NOT_A_BUDDY(2305),
    GET_PROFILE(2560),
    NO_SUCH_PROFILE(2561),
    DELETE_BUDDY(2816),
    DELETE_PROFILE(3072),
    SEARCH(3328),
    CHECK(3584),
    CHECK_EMAIL(3585),
    CHECK_NICK(3586),
    CHECK_PASSWORD(3587),
    REGISTER_NICK(4096),
    REGISTER_NICK_TAKEN(4097);

    private static final int TEXT_LENGTH = 255;
    private final int code;

    GpError(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** The connection goes on. */
    public BackslashPairs warning(String text) {
        return head().with("errmsg", GpText.fit(text, TEXT_LENGTH));
    }

    /** The connection ends. */
    public BackslashPairs fatal(String text) {
        return head().with("fatal", "").with("errmsg", GpText.fit(text, TEXT_LENGTH));
    }

    private BackslashPairs head() {
        return BackslashPairs.of("error", "").with("err", code);
    }
}

package dev.rejoin.wire.gamespy.gp;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.SafeQuotes;
import java.io.IOException;

/** An error that the server sent in place of an answer. */
public final class GpException extends IOException {
    private static final long serialVersionUID = 1;
    private final int code;

    GpException(BackslashPairs error) {
        super(SafeQuotes.of("GameSpy error " + error.get("err").orElse("") + ": "
                + error.get("errmsg").orElse("")));
        this.code = error.integer("err").orElse(0);
    }

    /** See {@link GpError}. */
    public int code() {
        return code;
    }
}

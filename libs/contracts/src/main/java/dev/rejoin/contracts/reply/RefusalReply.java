package dev.rejoin.contracts.reply;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.serverkey.MvdsvReply;
import java.util.Map;

/** A {@link Refusal} as an HTTP answer. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares replies.
public record RefusalReply(int status, Map<String, String> headers, byte[] body) {
    /** As a problem document. */
    public static RefusalReply of(Refusal refusal) {
        return new RefusalReply(refusal.code().status(), refusal.headers(), Json.bytes(refusal.problem()));
    }

    /** In the form that the caller of this path understands. */
    public static RefusalReply of(Refusal refusal, String path) {
        return MvdsvReply.isFor(path)
                ? new RefusalReply(
                        refusal.code().status(),
                        MvdsvReply.headersOf(refusal),
                        MvdsvReply.of(refusal, path).bytes())
                : of(refusal);
    }
}

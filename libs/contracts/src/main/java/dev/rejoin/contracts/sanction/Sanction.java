package dev.rejoin.contracts.sanction;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A ban or a mute, of an account or of an address range.
 *
 * @param profile the profile that the admin named
 * @param until null if it has no end
 */
public record Sanction(
        @Nullable Long account,
        @Nullable Integer profile,
        @Nullable String address,
        String reason,
        @Nullable Instant until,
        Instant createdAt) {
    public boolean holdsAt(Instant now) {
        return until == null || now.isBefore(until);
    }

    public Refusal asBan() {
        return refusal(ErrorCode.BANNED, address == null ? "This account is banned" : "This address is banned");
    }

    public Refusal asMute() {
        return refusal(ErrorCode.MUTED, "This account is muted");
    }

    private Refusal refusal(ErrorCode code, String what) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        shown.put("reason", reason);
        shown.put("until", until);
        return new Refusal(code, what + (until == null ? "" : " until " + until) + ": " + reason)
                .with("sanction", shown);
    }
}

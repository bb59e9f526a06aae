package dev.rejoin.motd.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The message of the day. One that comes from the game file has no time. */
public record Motd(String text, @Nullable Instant updatedAt) {
    /** In UTF-8, cut before the first character that does not fit whole. */
    public byte[] bytes(int atMost) {
        byte[] all = text.getBytes(UTF_8);
        int end = Math.min(all.length, atMost);
        while (end < all.length && (all[end] & 0xc0) == 0x80) {
            end--;
        }
        return Arrays.copyOf(all, end);
    }
}

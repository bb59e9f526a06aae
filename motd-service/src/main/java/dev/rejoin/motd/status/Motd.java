package dev.rejoin.motd.status;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The message of the day. One that comes from the game file has no time. */
public record Motd(String text, @Nullable Instant updatedAt) {}

package dev.rejoin.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The message of the day. */
public record Motd(String text, @Nullable Instant updatedAt) {}

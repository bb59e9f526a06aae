package dev.rejoin.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a {@link Listing}.
 *
 * @param next the cursor of the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {}

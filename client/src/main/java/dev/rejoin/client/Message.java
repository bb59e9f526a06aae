package dev.rejoin.client;

import java.time.Instant;

/** A stored message from a friend. */
public record Message(String id, Player from, String text, Instant sentAt) {}

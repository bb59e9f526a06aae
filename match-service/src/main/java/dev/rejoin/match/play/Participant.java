package dev.rejoin.match.play;

import org.jspecify.annotations.Nullable;

/** A player whom a match lists. The outcome is null until a result gives them a score. */
record Participant(long match, int player, boolean confirmed, MatchView.@Nullable Outcome outcome) {}

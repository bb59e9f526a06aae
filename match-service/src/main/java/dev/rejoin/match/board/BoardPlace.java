package dev.rejoin.match.board;

/** What orders a board: the higher value first, then the earlier revision, then the lower id. */
record BoardPlace(long value, long revision, int player) {}

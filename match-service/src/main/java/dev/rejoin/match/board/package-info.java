/** Leaderboards, served from indexes in memory that follow the database. */
@NullMarked
package dev.rejoin.match.board;

import org.jspecify.annotations.NullMarked;

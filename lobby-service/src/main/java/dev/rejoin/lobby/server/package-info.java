/** Hosted games: their heartbeats, rosters and lists. */
@NullMarked
package dev.rejoin.lobby.server;

import org.jspecify.annotations.NullMarked;

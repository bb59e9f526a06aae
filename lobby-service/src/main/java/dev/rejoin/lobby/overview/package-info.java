/** How busy a game's lobby is, for players and for operators. */
@NullMarked
package dev.rejoin.lobby.overview;

import org.jspecify.annotations.NullMarked;

/** This service's own copy of players' names and accounts. */
@NullMarked
package dev.rejoin.match.player;

import org.jspecify.annotations.NullMarked;

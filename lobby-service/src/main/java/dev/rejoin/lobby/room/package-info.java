/** Who is in which room, and what they say there. */
@NullMarked
package dev.rejoin.lobby.room;

import org.jspecify.annotations.NullMarked;

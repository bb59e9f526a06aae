/** Rooms, chat, the server list and joins. All of it is live state: there is no database. */
@NullMarked
package dev.rejoin.lobby;

import org.jspecify.annotations.NullMarked;

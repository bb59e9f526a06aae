/** What rooms, servers and joins have in common as live state. */
@NullMarked
package dev.rejoin.lobby.state;

import org.jspecify.annotations.NullMarked;

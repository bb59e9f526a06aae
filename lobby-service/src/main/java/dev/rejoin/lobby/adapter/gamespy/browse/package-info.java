/** TCP 28910 and 28900: lists of servers and groups. */
@NullMarked
package dev.rejoin.lobby.adapter.gamespy.browse;

import org.jspecify.annotations.NullMarked;

/** Asking to join a server, and the host's answer. */
@NullMarked
package dev.rejoin.lobby.join;

import org.jspecify.annotations.NullMarked;

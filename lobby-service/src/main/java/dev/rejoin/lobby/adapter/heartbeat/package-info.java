/** The UDP port for signed heartbeats. */
@NullMarked
package dev.rejoin.lobby.adapter.heartbeat;

import org.jspecify.annotations.NullMarked;

/** UDP 27900: availability, the heartbeats of hosts, and messages to them. */
@NullMarked
package dev.rejoin.lobby.gamespy.report;

import org.jspecify.annotations.NullMarked;

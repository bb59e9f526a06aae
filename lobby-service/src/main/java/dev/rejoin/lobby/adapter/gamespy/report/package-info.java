/** UDP 27900: availability, the heartbeats of hosts, and messages to them. */
@NullMarked
package dev.rejoin.lobby.adapter.gamespy.report;

import org.jspecify.annotations.NullMarked;

/** How hosts report to a GameSpy master on UDP 27900: availability, QR2 and version 1. See docs/protocols/gamespy-hosts.md. */
@NullMarked
package dev.rejoin.wire.gamespy.report;

import org.jspecify.annotations.NullMarked;

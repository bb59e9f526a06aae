/** Both ends of GameSpy's stats and CD-key protocols. See docs/protocols/gamespy-stats.md. */
@NullMarked
package dev.rejoin.wire.gamespy.stats;

import org.jspecify.annotations.NullMarked;

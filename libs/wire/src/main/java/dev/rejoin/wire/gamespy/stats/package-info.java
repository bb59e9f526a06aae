/** Both ends of GameSpy's stats and CD-key protocols, as docs/protocols/gamespy-stats.md describes them. */
@NullMarked
package dev.rejoin.wire.gamespy.stats;

import org.jspecify.annotations.NullMarked;

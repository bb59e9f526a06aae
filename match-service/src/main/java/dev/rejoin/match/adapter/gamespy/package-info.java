/** TCP 29920 and UDP 29910: GameSpy's stats and CD-key servers. */
@NullMarked
package dev.rejoin.match.adapter.gamespy;

import org.jspecify.annotations.NullMarked;

/** GameSpy's profile and search protocols (GP), at both ends. See docs/protocols/gamespy-profiles.md. */
@NullMarked
package dev.rejoin.wire.gamespy.gp;

import org.jspecify.annotations.NullMarked;

/** GameSpy's profile and search protocols (GP), at both ends. docs/protocols/gamespy-profiles.md describes them. */
@NullMarked
package dev.rejoin.wire.gamespy.gp;

import org.jspecify.annotations.NullMarked;

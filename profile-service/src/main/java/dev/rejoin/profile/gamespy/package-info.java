/** GameSpy's profile and search ports. docs/gamespy-profiles.md describes them. */
@NullMarked
package dev.rejoin.profile.gamespy;

import org.jspecify.annotations.NullMarked;

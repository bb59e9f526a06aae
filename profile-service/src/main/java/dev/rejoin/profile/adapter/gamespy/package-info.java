/** GameSpy's profile and search ports. docs/protocols/gamespy-profiles.md describes them. */
@NullMarked
package dev.rejoin.profile.adapter.gamespy;

import org.jspecify.annotations.NullMarked;

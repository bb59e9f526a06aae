/** The GameSpy master: hosts report to it, and games fetch lists from it. See docs/protocols/gamespy-lists.md. */
@NullMarked
package dev.rejoin.lobby.gamespy;

import org.jspecify.annotations.NullMarked;

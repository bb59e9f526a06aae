/** How games fetch lists from a GameSpy master over TCP. See docs/protocols/gamespy-lists.md. */
@NullMarked
package dev.rejoin.wire.gamespy.browse;

import org.jspecify.annotations.NullMarked;

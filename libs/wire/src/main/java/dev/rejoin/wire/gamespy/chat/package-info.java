/** Peerchat, GameSpy's dialect of IRC, for both sides. See docs/protocols/gamespy-chat.md. */
@NullMarked
package dev.rejoin.wire.gamespy.chat;

import org.jspecify.annotations.NullMarked;

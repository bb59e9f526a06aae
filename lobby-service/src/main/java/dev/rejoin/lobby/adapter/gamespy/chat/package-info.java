/** Peerchat: the IRC server of GameSpy games, whose group channels are our rooms. See docs/protocols/gamespy-chat.md. */
@NullMarked
package dev.rejoin.lobby.adapter.gamespy.chat;

import org.jspecify.annotations.NullMarked;

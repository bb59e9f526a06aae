/** What GameSpy's chat, reporting and browsing share. See docs/protocols/gamespy-lists.md. */
@NullMarked
package dev.rejoin.lobby.adapter.gamespy;

import org.jspecify.annotations.NullMarked;

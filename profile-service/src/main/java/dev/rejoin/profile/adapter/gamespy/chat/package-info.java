/** Tells lobby-service who the users of GameSpy's chat are. */
@NullMarked
package dev.rejoin.profile.adapter.gamespy.chat;

import org.jspecify.annotations.NullMarked;

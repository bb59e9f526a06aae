/** Imposing and lifting bans and mutes. */
@NullMarked
package dev.rejoin.profile.sanction;

import org.jspecify.annotations.NullMarked;

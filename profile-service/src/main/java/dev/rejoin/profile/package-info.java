/** Accounts, sessions, presence, friends and messages. */
@NullMarked
package dev.rejoin.profile;

import org.jspecify.annotations.NullMarked;

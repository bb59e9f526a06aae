/** Stored messages between friends, which the Tony Hawk games call the pager. */
@NullMarked
package dev.rejoin.profile.message;

import org.jspecify.annotations.NullMarked;

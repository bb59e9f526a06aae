/** What the old protocols share in listing a server that has no session. */
@NullMarked
package dev.rejoin.lobby.listing;

import org.jspecify.annotations.NullMarked;

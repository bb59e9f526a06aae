/** Forwards datagrams between two players who have no direct path. */
@NullMarked
package dev.rejoin.natneg.relay;

import org.jspecify.annotations.NullMarked;

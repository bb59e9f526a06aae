/** The pings of servers that are not QuakeWorld's. */
@NullMarked
package dev.rejoin.wire.ping;

import org.jspecify.annotations.NullMarked;

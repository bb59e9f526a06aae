/** Event polls and streams. The gateway holds them itself, as a parked one costs no thread here. */
@NullMarked
package dev.rejoin.gateway.event;

import org.jspecify.annotations.NullMarked;

/** The sockets of the protocols that are not HTTP. */
@NullMarked
package dev.rejoin.platform.net;

import org.jspecify.annotations.NullMarked;

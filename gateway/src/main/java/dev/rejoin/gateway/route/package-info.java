/** The operations of the public API, and how a request finds its operation and its game. */
@NullMarked
package dev.rejoin.gateway.route;

import org.jspecify.annotations.NullMarked;

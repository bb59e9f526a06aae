/** The gateway's calls to the services: proxied requests, cached reads and token checks. */
@NullMarked
package dev.rejoin.gateway.proxy;

import org.jspecify.annotations.NullMarked;

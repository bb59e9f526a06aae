/** The filters on the way to a service: the read cache, trusted headers, load balancing and retries. */
@NullMarked
package dev.rejoin.gateway.proxy;

import org.jspecify.annotations.NullMarked;

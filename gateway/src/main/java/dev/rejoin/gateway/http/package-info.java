/** HTTP/1.0 and 1.1 on Netty, towards players and towards services. It knows no routes. */
@NullMarked
package dev.rejoin.gateway.http;

import org.jspecify.annotations.NullMarked;

/** Takes each request from the socket to whatever answers it. */
@NullMarked
package dev.rejoin.gateway.front;

import org.jspecify.annotations.NullMarked;

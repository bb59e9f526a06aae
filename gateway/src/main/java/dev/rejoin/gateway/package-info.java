/** The one public HTTP address: it finds the game, checks the token, and answers or passes the request on. */
@NullMarked
package dev.rejoin.gateway;

import org.jspecify.annotations.NullMarked;

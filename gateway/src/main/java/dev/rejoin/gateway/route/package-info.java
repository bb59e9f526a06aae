/** The public routes, and what the gateway knows of a request to one. */
@NullMarked
package dev.rejoin.gateway.route;

import org.jspecify.annotations.NullMarked;

/** What the gateway serves from its own jar. */
@NullMarked
package dev.rejoin.gateway.web;

import org.jspecify.annotations.NullMarked;

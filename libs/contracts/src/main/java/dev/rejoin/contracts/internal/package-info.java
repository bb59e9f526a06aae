/** What the gateway and the services tell each other over HTTP. */
@NullMarked
package dev.rejoin.contracts.internal;

import org.jspecify.annotations.NullMarked;

/** What the gateway and the services tell each other over HTTP. */
@NullMarked
package dev.rejoin.platform.hop;

import org.jspecify.annotations.NullMarked;

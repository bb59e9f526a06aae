/** How the gateway and the services put a refusal into HTTP. */
@NullMarked
package dev.rejoin.contracts.reply;

import org.jspecify.annotations.NullMarked;

/** match-service's internal API, and its client. */
@NullMarked
package dev.rejoin.contracts.match;

import org.jspecify.annotations.NullMarked;

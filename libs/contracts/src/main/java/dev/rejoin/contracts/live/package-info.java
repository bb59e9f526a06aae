/** The tables and topics through which services share live state. The platform implements them on the backplane. */
@NullMarked
package dev.rejoin.contracts.live;

import org.jspecify.annotations.NullMarked;

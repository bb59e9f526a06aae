/** Sessions, the players who are online, and the events that they are sent. */
@NullMarked
package dev.rejoin.contracts.session;

import org.jspecify.annotations.NullMarked;

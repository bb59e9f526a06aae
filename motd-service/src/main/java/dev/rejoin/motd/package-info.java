/** Availability, the message of the day and the games' descriptions. */
@NullMarked
package dev.rejoin.motd;

import org.jspecify.annotations.NullMarked;

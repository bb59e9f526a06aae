/** What an operator tells players before they log in: availability and the message of the day. */
@NullMarked
package dev.rejoin.motd.status;

import org.jspecify.annotations.NullMarked;

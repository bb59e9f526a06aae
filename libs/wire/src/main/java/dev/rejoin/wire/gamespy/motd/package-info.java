/** The message of the day in the forms that some titles insist on. */
@NullMarked
package dev.rejoin.wire.gamespy.motd;

import org.jspecify.annotations.NullMarked;

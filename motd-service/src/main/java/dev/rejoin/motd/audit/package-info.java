/** Each game's log of what admins did, whichever service they did it in. */
@NullMarked
package dev.rejoin.motd.audit;

import org.jspecify.annotations.NullMarked;

/** How many people are online in each game. */
@NullMarked
package dev.rejoin.motd.directory;

import org.jspecify.annotations.NullMarked;

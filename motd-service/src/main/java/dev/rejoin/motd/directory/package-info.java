/** Which games there are, and what a client must know about one. */
@NullMarked
package dev.rejoin.motd.directory;

import org.jspecify.annotations.NullMarked;

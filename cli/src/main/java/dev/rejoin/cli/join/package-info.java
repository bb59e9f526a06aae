/** Sending a game to a server. */
@NullMarked
package dev.rejoin.cli.join;

import org.jspecify.annotations.NullMarked;

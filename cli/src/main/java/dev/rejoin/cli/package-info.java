/** The {@code rejoin} command. */
@NullMarked
package dev.rejoin.cli;

import org.jspecify.annotations.NullMarked;

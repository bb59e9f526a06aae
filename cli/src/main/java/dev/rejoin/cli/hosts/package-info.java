/** The command that prints the names to point at Rejoin. */
@NullMarked
package dev.rejoin.cli.hosts;

import org.jspecify.annotations.NullMarked;

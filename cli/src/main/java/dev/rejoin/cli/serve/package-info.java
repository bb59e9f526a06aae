/** Runs the six applications and their database in one process. */
@NullMarked
package dev.rejoin.cli.serve;

import org.jspecify.annotations.NullMarked;

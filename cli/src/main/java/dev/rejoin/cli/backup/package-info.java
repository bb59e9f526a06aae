/** Backups of games, and restoring them. */
@NullMarked
package dev.rejoin.cli.backup;

import org.jspecify.annotations.NullMarked;

/** Finds where a player's path to a game breaks. */
@NullMarked
package dev.rejoin.cli.doctor;

import org.jspecify.annotations.NullMarked;

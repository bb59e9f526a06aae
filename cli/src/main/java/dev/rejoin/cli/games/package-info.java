/** {@code rejoin games}: the built-in games, and adding them to a games folder. */
@NullMarked
package dev.rejoin.cli.games;

import org.jspecify.annotations.NullMarked;

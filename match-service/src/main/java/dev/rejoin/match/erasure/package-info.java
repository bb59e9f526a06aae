/** Erases a player from every feature at once. */
@NullMarked
package dev.rejoin.match.erasure;

import org.jspecify.annotations.NullMarked;

/** What other services ask of this one: ratings, and to copy or erase a player. */
@NullMarked
package dev.rejoin.match.erasure;

import org.jspecify.annotations.NullMarked;

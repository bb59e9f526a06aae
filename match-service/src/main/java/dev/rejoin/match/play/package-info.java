/** A match, from its start to its result. */
@NullMarked
package dev.rejoin.match.play;

import org.jspecify.annotations.NullMarked;

/** Matches, ratings, ranks and boards. */
@NullMarked
package dev.rejoin.match;

import org.jspecify.annotations.NullMarked;

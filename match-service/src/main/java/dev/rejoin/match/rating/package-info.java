/** Players' bests as they are stored, and the ratings that follow from them. */
@NullMarked
package dev.rejoin.match.rating;

import org.jspecify.annotations.NullMarked;

/** The exchange of addresses between the two sides of an accepted join. */
@NullMarked
package dev.rejoin.natneg.candidates;

import org.jspecify.annotations.NullMarked;

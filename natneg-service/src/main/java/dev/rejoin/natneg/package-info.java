/** Helps the two sides of a join to reach each other through their NATs. */
@NullMarked
package dev.rejoin.natneg;

import org.jspecify.annotations.NullMarked;

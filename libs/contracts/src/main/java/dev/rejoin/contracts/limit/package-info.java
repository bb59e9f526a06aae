/** Every limit and rate, with its default. */
@NullMarked
package dev.rejoin.contracts.limit;

import org.jspecify.annotations.NullMarked;

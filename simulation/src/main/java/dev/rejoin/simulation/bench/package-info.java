/** {@code rejoin bench}: simulated players against a real instance, and what they cost it. */
@NullMarked
package dev.rejoin.simulation.bench;

import org.jspecify.annotations.NullMarked;

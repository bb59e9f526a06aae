/** Simulated players, for the demos and the benchmark. */
@NullMarked
package dev.rejoin.simulation;

import org.jspecify.annotations.NullMarked;

/** {@code rejoin demo}: players who go through the public API, as a game would. */
@NullMarked
package dev.rejoin.simulation.demo;

import org.jspecify.annotations.NullMarked;

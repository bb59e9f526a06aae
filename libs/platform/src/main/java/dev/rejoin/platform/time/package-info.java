/** Work that repeats, on a schedule that tests can move by hand. */
@NullMarked
package dev.rejoin.platform.time;

import org.jspecify.annotations.NullMarked;

/** Every size, count and rate that Rejoin enforces, named in one place. */
@NullMarked
package dev.rejoin.platform.limit;

import org.jspecify.annotations.NullMarked;

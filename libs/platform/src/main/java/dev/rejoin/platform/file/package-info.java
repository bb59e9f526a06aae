/** Files that are written whole, and those that only their owner can read. */
@NullMarked
package dev.rejoin.platform.file;

import org.jspecify.annotations.NullMarked;

/** {@code rejoin check}. */
@NullMarked
package dev.rejoin.cli.check;

import org.jspecify.annotations.NullMarked;

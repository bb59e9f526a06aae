/** {@code rejoin bench}, and the {@code serve} that it measures. */
@NullMarked
package dev.rejoin.cli.bench;

import org.jspecify.annotations.NullMarked;

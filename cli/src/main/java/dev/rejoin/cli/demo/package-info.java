/** {@code rejoin demo}. */
@NullMarked
package dev.rejoin.cli.demo;

import org.jspecify.annotations.NullMarked;

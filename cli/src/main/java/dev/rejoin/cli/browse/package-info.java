/** The server browser: listing, pinging and sorting. */
@NullMarked
package dev.rejoin.cli.browse;

import org.jspecify.annotations.NullMarked;

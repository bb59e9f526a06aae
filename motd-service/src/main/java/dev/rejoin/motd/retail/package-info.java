/** What unmodified games fetch over HTTP. */
@NullMarked
package dev.rejoin.motd.retail;

import org.jspecify.annotations.NullMarked;

/** What unmodified games fetch over HTTP. */
@NullMarked
package dev.rejoin.motd.adapter.gamespy;

import org.jspecify.annotations.NullMarked;

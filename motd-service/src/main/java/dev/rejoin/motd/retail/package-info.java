/** What unmodified games fetch over HTTP, beside the message of the day's text. */
@NullMarked
package dev.rejoin.motd.retail;

import org.jspecify.annotations.NullMarked;

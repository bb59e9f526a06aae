/** The live state that services share, typed: sessions, players, joins, availability and events. */
@NullMarked
package dev.rejoin.platform.live;

import org.jspecify.annotations.NullMarked;

/** The STUN server, which tells a player their public address. */
@NullMarked
package dev.rejoin.natneg.adapter.stun;

import org.jspecify.annotations.NullMarked;

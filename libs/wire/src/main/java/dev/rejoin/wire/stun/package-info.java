/** STUN binding messages (RFC 8489). */
@NullMarked
package dev.rejoin.wire.stun;

import org.jspecify.annotations.NullMarked;

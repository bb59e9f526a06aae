/** GameSpy's NAT negotiation, versions 1 to 4. See docs/protocols/gamespy-natneg.md. */
@NullMarked
package dev.rejoin.wire.gamespy.natneg;

import org.jspecify.annotations.NullMarked;

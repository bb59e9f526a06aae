/** GameSpy's NAT negotiation, versions 1 to 4. docs/protocols/gamespy-natneg.md describes it. */
@NullMarked
package dev.rejoin.wire.gamespy.natneg;

import org.jspecify.annotations.NullMarked;

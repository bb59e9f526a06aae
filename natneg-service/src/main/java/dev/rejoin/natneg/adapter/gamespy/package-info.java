/** GameSpy's NAT negotiation: pairs two unmodified games, and gives them a relay where they need one. */
@NullMarked
package dev.rejoin.natneg.adapter.gamespy;

import org.jspecify.annotations.NullMarked;

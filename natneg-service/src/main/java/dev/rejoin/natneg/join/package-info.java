/** Who may use NAT traversal: the two sides of an accepted join. */
@NullMarked
package dev.rejoin.natneg.join;

import org.jspecify.annotations.NullMarked;

/** What games have asked for in vain, for the operator to see. */
@NullMarked
package dev.rejoin.motd.refused;

import org.jspecify.annotations.NullMarked;

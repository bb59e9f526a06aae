/** Live records that one service writes and another reads. */
@NullMarked
package dev.rejoin.contracts.state;

import org.jspecify.annotations.NullMarked;

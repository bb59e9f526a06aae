/** The data that GameSpy games store for their players. */
@NullMarked
package dev.rejoin.match.persist;

import org.jspecify.annotations.NullMarked;

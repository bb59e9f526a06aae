/** GameSpy's SQL-like filter language, as docs/reference/filters.md describes it. */
@NullMarked
package dev.rejoin.lobby.filter;

import org.jspecify.annotations.NullMarked;

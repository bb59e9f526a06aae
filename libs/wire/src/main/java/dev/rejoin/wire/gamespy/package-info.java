/** What GameSpy's protocols share. Text is bytes, held as Latin-1 strings. */
@NullMarked
package dev.rejoin.wire.gamespy;

import org.jspecify.annotations.NullMarked;

/** Games as data: the file format, and the catalogue of those being served. */
@NullMarked
package dev.rejoin.contracts.game;

import org.jspecify.annotations.NullMarked;

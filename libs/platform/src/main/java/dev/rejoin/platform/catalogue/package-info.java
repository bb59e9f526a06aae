/** Keeps the catalogue of games in step with the games folder. */
@NullMarked
package dev.rejoin.platform.catalogue;

import org.jspecify.annotations.NullMarked;

/** What the services tell each other about unmodified GameSpy games. */
@NullMarked
package dev.rejoin.contracts.gamespy;

import org.jspecify.annotations.NullMarked;

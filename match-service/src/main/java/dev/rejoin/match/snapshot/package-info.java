/** What GameSpy hosts report of their matches, and how that becomes a match. */
@NullMarked
package dev.rejoin.match.snapshot;

import org.jspecify.annotations.NullMarked;

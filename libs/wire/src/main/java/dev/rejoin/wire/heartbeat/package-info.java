/** The signed UDP heartbeat. docs/protocols/heartbeats.md has its format. */
@NullMarked
package dev.rejoin.wire.heartbeat;

import org.jspecify.annotations.NullMarked;

/**
 * The Java client of Rejoin's HTTP API. Start at {@link dev.rejoin.client.RejoinClient}.
 *
 * <p>The records here are for reading. They gain components as the API grows, so use their accessors: constructors and
 * record patterns are not kept compatible. Enums and event types grow too, so give each switch a default.
 */
@NullMarked
package dev.rejoin.client;

import org.jspecify.annotations.NullMarked;

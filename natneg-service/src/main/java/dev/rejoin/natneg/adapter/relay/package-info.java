/** The relays' UDP sockets, and the forwarding of datagrams between them. */
@NullMarked
package dev.rejoin.natneg.adapter.relay;

import org.jspecify.annotations.NullMarked;

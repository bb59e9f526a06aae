/** What Reactor Netty lacks on a public port: quotas for each address, deadlines, whole requests and old clients. */
@NullMarked
package dev.rejoin.gateway.connection;

import org.jspecify.annotations.NullMarked;

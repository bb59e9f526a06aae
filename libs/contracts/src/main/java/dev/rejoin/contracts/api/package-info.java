/** The conventions of the HTTP API: JSON, paging, addresses, and the shapes that several services show. */
@NullMarked
package dev.rejoin.contracts.api;

import org.jspecify.annotations.NullMarked;

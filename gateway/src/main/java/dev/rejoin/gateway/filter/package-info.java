/** The filters that decide whether a request may pass, and that count and refuse it. */
@NullMarked
package dev.rejoin.gateway.filter;

import org.jspecify.annotations.NullMarked;

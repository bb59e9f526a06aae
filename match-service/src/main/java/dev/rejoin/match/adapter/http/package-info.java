/** The controllers of the public HTTP API. */
@NullMarked
package dev.rejoin.match.adapter.http;

import org.jspecify.annotations.NullMarked;
